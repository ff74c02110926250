import { existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { cleanBytes } from "../../core/clean-text.ts";
import { JudgeError, UsageError } from "../../core/errors.ts";
import { showSignature, type Signature } from "../../core/signature.ts";
import { formatDuration, formatSize, GIB, MIB } from "../../core/units.ts";
import { quote, shorten } from "../../core/visible.ts";
import type { FileServices, Services } from "../../grade/services.ts";
import { settled } from "../../input/arguments/settle.ts";
import { groupsFor } from "../../input/usual-groups.ts";
import { refuseTakenId } from "../../problem/ids.ts";
import { DEFAULT_LIMITS } from "../../problem/problem.ts";
import { MOST_TIME_MS } from "../../problem/schema.ts";
import { commentLines, flowText } from "../../problem/write-input.ts";
import { readStarter, toleranceFor } from "../../program/read-starter.ts";
import { LOOKED_FOR, outputRulesOf, type Sample, type Statement } from "../../statement/index.ts";
import { readText } from "../../store/files.ts";
import { openProblem } from "../../suite/open-problem.ts";
import { proveOnStoredAnswers } from "../../suite/suite.ts";
import { Draft } from "../draft.ts";
import { install, type Imported } from "../install.ts";
import type { Remark, Remarker } from "../remarks.ts";
import { asArguments, suggestSignature, withExampleNames } from "./arguments.ts";
import { describe, undescribed, type Described, type Findings } from "./describe.ts";
import { statementText } from "./file.ts";
import { addReference, addStarter } from "./first-solutions.ts";
import { surroundingsOf, type Surroundings } from "./package.ts";
import { readUnfilled } from "./unfilled.ts";

export interface StatementSource {
  /** It is not called if the id is taken, so that nobody pastes in vain. */
  readonly read: () => Promise<Buffer>;
  /** Messages call it this. */
  readonly name: string;
  /** It is absolute. A pipe has none. */
  readonly path?: string;
}

export interface StatementResult extends Findings, Pick<Imported, "problem" | "title" | "limits"> {
  /** This is how many there are. */
  readonly samples: number;
  readonly tolerance: number | null;
  readonly isInteractive: boolean;
  /** These are the keys `input` and `unread` as they were written, with their comments. */
  readonly text: string;
  /** These are the names of the groups that are on. */
  readonly groups: readonly string[];
  readonly reference: string | null;
  /** This is the solution that is still to be written. */
  readonly starter: string | null;
  readonly remarks: readonly Remark[];
  /** The paths are absolute. */
  readonly files: readonly string[];
}

function samplesOf(statement: Statement, { samples }: Surroundings, file: string): readonly Sample[] {
  if (statement.samples.length > 0) return statement.samples;
  if (samples.length > 0)
    return samples.map(({ input, answer }) => ({ input: readText(input), output: readText(answer) }));
  const listed = (headings: readonly string[]): string => headings.map(quote).join(", ");
  const sought = `an input and its output under headings such as ${listed(LOOKED_FOR.samples)}`;
  const hasSections = [statement.input, statement.constraints, statement.output].some(
    ({ length }) => length > 0,
  );
  throw new UsageError(
    hasSections
      ? `This statement has no samples. The judge looked for ${sought}, and for a package's data/sample/ or example.01.\nAdd a sample to the text, under such headings.`
      : `This does not look like a statement. The judge looked for sections such as ${listed([...LOOKED_FOR.input, ...LOOKED_FOR.constraints])}, and for samples: ${sought}.\nGive a problem's whole page, saved or copied.`,
    { file },
  );
}

function refuseArguments(samples: readonly Sample[], file: string): void {
  const suggestion = suggestSignature(samples);
  if (suggestion === undefined) return;
  throw new UsageError(
    `The examples are calls of a function or a class, and the statement does not give its signature.\nGive the starter code as --signature, or put the right names and types in this: --signature '${suggestion}'`,
    { file },
  );
}

function limitsOf(
  { limits: { timeMs = 0, memoryMiB = 0 } }: Statement,
  around: Surroundings,
  remark: Remarker,
): object {
  const time = timeMs >= 1 && timeMs <= MOST_TIME_MS ? `${Math.round(timeMs) / 1000}s` : around.time;
  const memory =
    memoryMiB >= 1 && memoryMiB * MIB <= 1024 * GIB ? `${Math.round(memoryMiB)}MiB` : around.memory;
  const usual = {
    time: formatDuration(DEFAULT_LIMITS.timeMs),
    memory: formatSize(DEFAULT_LIMITS.memoryBytes),
  };
  if (!time) remark("time limit", `none was found, so it is the default of ${usual.time}`);
  if (!memory) remark("memory limit", `none was found, so it is the default of ${usual.memory}`);
  return { time: time ?? usual.time.replace(" ", ""), memory: memory ?? usual.memory.replace(" ", "") };
}

/** Gives the key, and what stands in a comment where a checker program is still to be written. */
function checkerOf(
  statement: Statement,
  around: Surroundings,
  signature: Signature | undefined,
): { checker?: object; lack?: string } {
  const { tolerance, toleranceIsOnly: kind } = statement;
  const { several: words, isAnyCase } = outputRulesOf(statement);
  const hasTolerance = Object.keys(around.checker ?? {}).some((key) => key.endsWith("Tolerance"));
  const isUnordered = Boolean(signature?.result?.depth && words?.includes("any order"));
  const isChangeUnordered =
    signature?.changed && /in any order|order of the elements may be changed/.test(statement.markdown);
  const keys = {
    ...around.checker,
    ...(tolerance === undefined && !hasTolerance && signature && toleranceFor(signature)),
    ...(tolerance !== undefined && !hasTolerance && { [kind ? `${kind}Tolerance` : "tolerance"]: tolerance }),
    ...(isAnyCase && !signature && { ignoreCase: true }),
    ...((isUnordered || isChangeUnordered) && { unordered: true }),
  };
  const checker = Object.keys(keys).length > 0 ? keys : undefined;
  // The order within each inner array may be free too, and only the user can tell.
  if (isUnordered && signature?.result?.depth === 1) return { checker };
  if (isUnordered)
    return {
      checker,
      lack: "the result's elements may come in any order. If that holds within each of them too, write unordered: deep",
    };
  const cause = words
    ? `the statement says "${shorten(words, 200)}"`
    : around.hasOwnChecker && tolerance === undefined && "the package has its own";
  if (!cause) return { checker };
  return {
    checker,
    lack: `${cause}, so a checker program is needed. Until problem.yaml names one, a right solution may get WA`,
  };
}

/** A drawn input may break a rule that was not read, and a right solution could then fail. So such groups are off. */
function groupsText(
  { findings, description }: Described,
  lacksChecker: boolean,
  remark: Remarker,
): { text: string; on: string[] } {
  if (!description) return { text: "", on: [] };
  const chosen = groupsFor(description, findings.input ?? []);
  for (const [name, group] of Object.entries(chosen))
    if (!group) remark(`the ${name} group`, "it is left out, since no such cases could be drawn from input");
  if (chosen.large?.with)
    remark(
      "the large group",
      `the largest inputs would be huge, so it keeps to ${flowText(chosen.large.with)}`,
    );
  const groups = Object.values(chosen).filter((group) => group !== undefined);
  if (groups.length === 0) return { text: "", on: [] };
  const lines = [
    "generated:",
    ...groups.map((group) => `  - ${flowText({ ...group, checked: lacksChecker ? false : "auto" })}`),
  ];
  if (findings.unread.length === 0) {
    const why = lacksChecker
      ? "# These are judged on limits and crashes alone. Once there is a checker, write checked: auto."
      : "# With checked: auto, a case is judged on limits and crashes alone, unless a reference answers it in time.";
    return { text: `\n${[why, ...lines].join("\n")}\n`, on: groups.map(({ name }) => name) };
  }
  remark(
    "generated cases",
    "they are off, since they might break what is unread. State those rules, and then turn the groups on in problem.yaml",
  );
  const why =
    "Turn these on once input or a validator states the rules under unread. Until then, their cases might break them.";
  return { text: `\n${commentLines([why, ...lines]).join("\n")}\n`, on: [] };
}

/** What is there already stays. A sample's file would be paired with a stranger's, so that is refused. */
function filesThatExist({ workspace }: FileServices, draft: Draft): Set<string> {
  const files = [...draft.files.keys()].filter((file) => existsSync(join(workspace.root, file)));
  const clash = files.find((file) => file.startsWith("cases/"));
  if (clash)
    throw new UsageError(
      `${clash} exists already, and is never overwritten.\nMove it, or choose another id.`,
    );
  if (files.some((file) => file.startsWith("problems/")))
    draft.notes.remark("statement.md", "the one that was there is kept");
  return new Set(files);
}

export async function newFromStatement(
  services: FileServices,
  id: string,
  source: StatementSource,
  options: { readonly language?: string; readonly signature?: string; readonly reference?: string },
): Promise<StatementResult> {
  const { workspace } = services;
  refuseTakenId(workspace, id);
  const draft = new Draft(id);
  const { remark } = draft.notes;
  const reference =
    options.reference === undefined ? undefined : addReference(services, draft, options.reference);
  const text = statementText(await source.read(), source.name, source.path);
  const around: Surroundings =
    source.path === undefined ? { samples: [] } : surroundingsOf(source.path, remark);
  const statement = readUnfilled(around.fill?.(text) ?? text, basename(source.name));
  const samples = samplesOf(statement, around, source.name);
  const typed = options.signature ?? statement.signature;
  if (typed === undefined) refuseArguments(samples, source.name);
  const code =
    typed === undefined ? undefined : await readStarter(typed, services.languages, options.language);
  const signature = code && settled(withExampleNames(code.signature, samples), () => samples);
  const starter = addStarter(services, draft, { language: options.language, reference, code });

  const cases = samples.map(({ input, output }, at) => {
    const bytes = cleanBytes(Buffer.from(input), source.name);
    const name = draft.addSample(`sample/${at + 1}`, bytes, Buffer.from(output));
    return { name, bytes: asArguments(signature, name, bytes), size: bytes.length };
  });
  const isInteractive = statement.isInteractive || around.isInteractive === true;
  const described = isInteractive
    ? undescribed("The problem is interactive.", statement.doubts)
    : describe({ statement, signature, cases, casesAre: "samples" }, false);
  if (isInteractive)
    remark(
      "interactive",
      "a statement has no interactor; until you add one, samples are judged as plain text",
    );
  const limits = limitsOf(statement, around, remark);
  const { checker, lack } = isInteractive ? {} : checkerOf(statement, around, signature);
  if (lack) remark("checker", lack);
  else if (!checker && !signature && samples.some(({ output }) => /(^|\s)-?\d+\.\d+(\s|$)/.test(output)))
    remark(
      "checker",
      "the answers have decimals, and no tolerance was found, so they must match digit for digit",
    );
  const groups = groupsText(described, lack !== undefined, remark);
  const notes = [
    ...(lack ? [`Check: ${lack}.`] : []),
    ...(described.text
      ? []
      : [
          `There is no input. ${described.findings.failure}`,
          ...statement.doubts.map((each) => `Check: ${each}`),
        ]),
  ];

  const title = shorten((around.title ?? statement.title ?? "").trim(), 200) || id;
  draft.spec = { title, signature: signature && showSignature(signature), limits, reference, checker };
  draft.commented = `\n${commentLines(notes)
    .map((line) => `${line}\n`)
    .join("")}${described.text}${groups.text}\n`;
  draft.add("problems", "statement.md", Buffer.from(statement.markdown));
  const kept = filesThatExist(services, draft);
  const made = await install(services, draft, kept);
  mkdirSync(workspace.casesFolder(id), { recursive: true });
  return {
    problem: id,
    title,
    limits: made.limits,
    samples: samples.length,
    tolerance: statement.tolerance ?? null,
    isInteractive,
    ...described.findings,
    text: described.text,
    groups: groups.on,
    reference: reference ?? null,
    starter: starter === undefined ? null : join(workspace.solutionsFolder(id), starter),
    remarks: made.leftOut,
    files: [...draft.files.keys()]
      .filter((file) => !kept.has(file))
      .map((file) => join(workspace.root, file))
      .toReversed(),
  };
}

/** Says why the reference does not pass the samples. The problem stays, since a sample may be what was misread. */
export async function referenceError(services: Services, id: string): Promise<JudgeError | undefined> {
  try {
    const { problem, solutions } = await openProblem(services, id);
    if (solutions.reference) await proveOnStoredAnswers(services, problem, solutions.reference);
    return undefined;
  } catch (error) {
    if (!(error instanceof JudgeError) || services.signal.aborted) throw error;
    return error;
  }
}
