// This makes one file to submit. It is handed over only if it does on the samples what the solution does.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { cleanBytes } from "../core/clean-text.ts";
import { UsageError } from "../core/errors.ts";
import { formatSize, KIB } from "../core/units.ts";
import { hasFailed, type Ruling, type Verdict } from "../core/verdict.ts";
import { quote } from "../core/visible.ts";
import { grade } from "../grade/grade.ts";
import { withProgress } from "../grade/in-order.ts";
import { buildSubject, warn, type Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import { loadProblem } from "../problem/load.ts";
import { OwnFiles } from "../problem/own-files.ts";
import { checkingFor, type Problem } from "../problem/problem.ts";
import { canRun, hasAnswerFreeChecker, isUndecided } from "../problem/rules.ts";
import { loadSettings } from "../problem/settings.ts";
import { refusal, requestAlone, type BundleRequest, type OneFile } from "../program/abilities/one-file.ts";
import { entryAt } from "../program/entry.ts";
import { isOneFamily, languageOf } from "../program/language.ts";
import type { Program } from "../program/program.ts";
import type { Solution } from "../program/solutions.ts";
import { isFile, isFolder, readBytes, realPlace } from "../store/files.ts";
import { stemOf } from "../store/paths.ts";
import { isSealed, sealBeside, sealed, sealOf } from "../store/seal.ts";
import { openProblem, openWithoutTimeLimit } from "../suite/open-problem.ts";
import { findCaseFiles } from "../suite/stored-cases.ts";
import { loadInputs } from "../suite/suite.ts";

export interface BundleOptions {
  readonly out?: string;
  readonly typescript?: boolean;
  /** These libraries stay imports, beside those that judge.yaml names. With false, none does. */
  readonly keep?: readonly string[] | false;
}

export interface BundleResult {
  readonly problem: string;
  readonly solution: string;
  /** This is the id of the file's language. */
  readonly language: string;
  readonly bytes: number;
  /** The path is absolute, or null where the file was not written. */
  readonly out: string | null;
  readonly text: string;
  /** The file imports these libraries, which the public judge must have. */
  readonly kept: readonly string[];
  /** This is the verdict of the first sample that fails, or SKIP where none has an answer, or one's checker is withheld. */
  readonly verdict: Verdict;
  readonly message: string;
  readonly cases: readonly { readonly name: string; readonly verdict: Verdict }[];
}

/** This is Codeforces' limit on a source, which is among the lowest. */
const MOST_BYTES = 64 * KIB;
const MOST_STORED_CASES = 10;

function refuseOut({ workspace }: Services, out: string, { sources }: Program): void {
  const isSource = sources.some((source) => realPlace(source) === realPlace(out));
  const bytes = isFile(out) ? readBytes(out) : undefined;
  const isEmpty = bytes?.length === 0 && new OwnFiles(workspace).nameOf(out) === undefined;
  if (!isSource && (bytes ? isEmpty || isSealed(out, "bundle") : !existsSync(out))) return;
  const what = isSource
    ? "is one of the solution's sources"
    : isFolder(out)
      ? "is a folder"
      : "is there already, and is not a bundle as it was made";
  throw new UsageError(`${workspace.show(out)} ${what}, so it is not written over.\nChoose another --out.`);
}

async function oneFileOf(
  services: Services,
  solution: Solution,
  program: Program,
  wishes: Pick<BundleRequest, "ending" | "sample" | "keep">,
): Promise<OneFile> {
  const { language } = program;
  const building = { ...services, ...services.runner };
  const entry = entryAt(solution.path, services.languages);
  if (!entry) throw new UsageError(`${solution.name} is no longer there.`);
  const bundler = await language.bundler?.();
  if (bundler) return bundler(building, { request: solution, entry, program, ...wishes });
  // With no bundler only the main source is taken, so a program that needs other files then fails to build.
  return { bytes: cleanBytes(readBytes(entry.main), entry.main), ending: extname(entry.main) };
}

/** A library may be named as an #include names it, or as a shell completes its folder. */
function libraryName(typed: string): string {
  const name = typed.replace(/^[<"]|[>"]$/g, "").replace(/\/\*?$/, "");
  if (/^[^./]/.test(name)) return name;
  throw new UsageError(
    `${quote(typed)} cannot be kept.\nName a library as its imports start, as in --keep atcoder.`,
  );
}

/** Samples that were pasted are stored cases. */
function samplesOf(services: Services, problem: Problem): Promise<TestCase[]> {
  if (problem.samples.length > 0) return loadInputs(services, problem, (name) => name.startsWith("sample/"));
  const stored = findCaseFiles(services.workspace, problem.id).cases.filter(
    ({ name, answer }) => answer ?? hasAnswerFreeChecker(checkingFor(problem, `cases/${name}`)),
  );
  const names = stored.slice(0, MOST_STORED_CASES).map(({ name }) => `cases/${name}`);
  return loadInputs(services, problem, (name) => names.includes(name));
}

/**
 * Builds and judges the file in a folder that holds nothing else. It throws where its verdict is not the solution's.
 */
async function judgeAlone(
  services: Services,
  problem: Problem,
  samples: readonly TestCase[],
  [solution, original]: readonly [Solution, Program],
  [name, made]: readonly [string, OneFile],
): Promise<(Ruling & { name: string })[]> {
  const { store, workspace } = services;
  const request = requestAlone(store, name, made);
  const build = await services.build({ ...request, signature: problem.signature });
  const unfaithful = (why: string, { message }: Ruling): UsageError => {
    const kept = workspace.show(store.keep([problem.id, solution.name, name], store.putBytes(made.bytes)));
    const said = message && `\n${message.replaceAll(`${workspace.show(request.root)}/`, "")}`;
    return refusal(solution.name, `${why}${said}\nThe file that was tried is ${kept}`);
  };
  if ("failure" in build) throw unfaithful("by itself, that does not build.", build.failure);
  return withProgress(services, "Judging the bundle", samples, async (testCase, inner) => {
    const [before, after] = await Promise.all(
      [original, build.program].map((program) => grade(inner, program, testCase)),
    );
    if (before.verdict !== after.verdict)
      throw unfaithful(
        `on ${testCase.name} it is ${before.verdict}, and as one file ${after.verdict}.`,
        hasFailed(after) ? after : before,
      );
    const { verdict, message, notes } = before;
    return { name: testCase.name, verdict, message, notes };
  });
}

export async function bundle(
  services: Services,
  id: string,
  typed: readonly string[],
  options: BundleOptions,
): Promise<{ result: BundleResult; bytes: Buffer }> {
  const { workspace, languages } = services;
  const runs = canRun(loadProblem(workspace, id).checking);
  const { problem, solutions } = runs ? await openProblem(services, id) : openWithoutTimeLimit(services, id);
  const solution = solutions.only(typed, services.cwd, "bundle");
  const program = await buildSubject(services, solution);
  const out =
    options.out === undefined || options.out === "-" ? undefined : resolve(services.cwd, options.out);
  if (out) refuseOut(services, out, program);
  const wanted = out && languageOf(out, languages);
  const { language } = program;
  const isOther = wanted && !isOneFamily(wanted, language);
  const isTyped = (wanted ? [wanted] : languages).some(
    (each) => each.typecheck && isOneFamily(each, language),
  );
  if (isOther || (options.typescript && !isTyped))
    throw new UsageError(
      `${solution.name} is in ${language.name}, and cannot be written as ${isOther ? wanted.name : "TypeScript under that name"}.`,
    );

  const ending = wanted ? extname(out) : options.typescript ? ".ts" : undefined;
  const samples = runs ? await samplesOf(services, problem) : [];
  services.emit({ kind: "progress", activity: `Bundling ${solution.name}` });
  const asked = (options.keep || []).map(libraryName);
  const keep = options.keep === false ? [] : [...loadSettings(workspace).keep.map(libraryName), ...asked];
  const made = await oneFileOf(services, solution, program, { ending, sample: samples.at(0)?.input, keep });
  const kept = made.kept?.names ?? [];
  const bytes = language.comment ? sealed(made.bytes, "bundle", language.comment) : made.bytes;
  const name = wanted ? basename(out) : stemOf(program.main) + made.ending;
  const cases = await judgeAlone(services, problem, samples, [solution, program], [name, { ...made, bytes }]);
  for (const warning of made.warnings ?? []) warn(services, warning);
  for (const library of asked.filter((each) => !kept.includes(each))) {
    const why = made.kept
      ? `no import of the solution's own libraries starts with that name`
      : `a bundle in ${language.name} keeps no library`;
    warn(services, `--keep ${library} changes nothing: ${why}.`);
  }
  if (made.ending === ".mjs")
    warn(services, "It has to stay an ES module, which a judge that runs CommonJS refuses.");
  if (bytes.length > MOST_BYTES)
    warn(
      services,
      `The file has ${formatSize(bytes.length)}. Many judges, such as Codeforces, take at most ${formatSize(MOST_BYTES)}.` +
        (made.kept && program.sources.length > 1
          ? "\nLeave out a library that the public judge has, as with --keep atcoder."
          : ""),
    );
  if (out) {
    if (dirname(realPlace(out)) === workspace.solutionsFolder(problem.id) && !basename(out).startsWith("_"))
      warn(
        services,
        `${workspace.show(out)} will be judged as a solution. A name that starts with _ is not.`,
      );
    mkdirSync(dirname(out), { recursive: true });
    // Whatever a link there leads to stays as it is.
    rmSync(out, { force: true });
    writeFileSync(out, bytes);
    if (!language.comment) writeFileSync(sealBeside(out), sealOf(bytes, "bundle", "#"));
  }
  for (const each of cases.filter(isUndecided)) warn(services, `${each.name}: ${each.message}`);
  const { verdict = "SKIP", message = "" } =
    cases.find(hasFailed) ?? cases.find(isUndecided) ?? cases.find((each) => each.verdict === "AC") ?? {};
  const result = {
    problem: problem.id,
    solution: solution.name,
    language: languageOf(name, languages, () => bytes.toString())?.id ?? language.id,
    bytes: bytes.length,
    out: out ?? null,
    text: bytes.toString(),
    kept,
    verdict,
    message,
    cases: cases.map((each) => ({ name: each.name, verdict: each.verdict })),
  };
  return { result, bytes };
}
