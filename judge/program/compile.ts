import { dirname, extname, join, relative } from "node:path";
import { memoised } from "../core/collections.ts";
import type { Content, FileSet } from "../core/content.ts";
import type { Job } from "../core/execution.ts";
import { MIB } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import { hashValue } from "../store/hash.ts";
import { commonFolder, isInside, stemOf } from "../store/paths.ts";
import { stampOf } from "../store/stamp.ts";
import { ruleOnLimits } from "../verdict/limits.ts";
import type { ReadGuard } from "./confinement.ts";
import { cppDriver, explainInDriver } from "./drivers/cpp.ts";
import { DRIVER } from "./drivers/driver.ts";
import { pythonDriver } from "./drivers/python.ts";
import type { Entry } from "./entry.ts";
import { gatherSources } from "./gather-sources.ts";
import { askingForReads, listedReads } from "./listed-reads.ts";
import { pathsInSource } from "./named-paths.ts";
import { mayUsePrecompiled, precompiledHeader, type Precompiled } from "./precompiled.ts";
import {
  BUILD_LIMITS,
  CompileError,
  fillIn,
  type BuildRecord,
  type BuildRequest,
  type BuildServices,
  type Compiled,
} from "./program.ts";

const OUTPUT_FOLDER = "judge-build";
const MOST_MESSAGE_LINES = 20;

function compilerMessage(text: string): string {
  const lines = text.trim().split("\n");
  const first = Math.max(
    0,
    lines.findIndex((line) => /error|File "|undefined reference|multiple definition/i.test(line)),
  );
  return lines
    .slice(first, first + MOST_MESSAGE_LINES)
    .map((line) => shorten(line, 300))
    .join("\n");
}

/**
 * What the compiler makes, or its complaint. A build is used again while all that it read is unchanged.
 * A failure never is, since no compiler lists what it looked for in vain.
 */
async function runCompiler(
  services: BuildServices,
  job: Job,
  mustList: boolean,
  header: Precompiled | undefined,
): Promise<BuildRecord | string> {
  const { store, sandboxed } = services;
  const key = ["build", job, sandboxed];
  const known = store.recall(key) as BuildRecord | undefined;
  if (
    known?.stamp === stampOf(known?.reads ?? []).hash &&
    Object.values(known.files).every((file) => store.holds(file))
  )
    return known;
  const startedMs = Date.now();
  const quicker = header && {
    command: [...job.command, "-isystem", header.folder],
    hostPaths: [header.folder],
  };
  const run = await services.execute({ ...job, ...quicker, cache: "bypass" }, services.signal);
  if (run.exitCode === 0) {
    const { reads: listed, files } = listedReads(run.files, store);
    const reads = header
      ? listed && [...header.reads, ...listed.filter((path) => !isInside(header.folder, path))]
      : listed;
    const { hash, changedMs } = stampOf(reads ?? []);
    const record = { files, reads: reads ?? [], stamp: hash };
    if ((reads || !mustList) && changedMs < startedMs) store.remember(key, record);
    return record;
  }
  const limit = run.killedFor && ruleOnLimits(run, BUILD_LIMITS, {});
  if (limit) return `The compiler ${limit.message.split("\n")[0]}.`;
  const log = `${store.text(run.stdout, 16 * MIB)}\n${run.stderr}`.trim();
  return log || `The compiler ended with ${run.signal ?? `status ${run.exitCode}`}.`;
}

/** The compiler works on copies of the sources. */
export async function compile(
  {
    path,
    edited = {},
    steps,
    wantsLog,
    signature,
    flags = [],
    extraSources = {},
    precompiles = false,
    isProject,
  }: BuildRequest,
  entry: Entry,
  guard: ReadGuard | undefined,
  services: BuildServices,
): Promise<Compiled> {
  const { language } = entry;
  const { store, workspace } = services;
  const sources = gatherSources(path, entry, guard);
  for (const [file, text] of Object.entries(edited)) sources.set(file, Buffer.from(text));
  const paths = [...sources.keys()];
  // Messages then name files as the user does.
  const base = paths.every((file) => isInside(workspace.root, file) && !isInside(store.folder, file))
    ? workspace.root
    : commonFolder(paths);
  const names = language.names?.(String(sources.get(entry.main))) ?? {};
  const stagedName = memoised((file: string): string => {
    const isNamed = file === entry.main || entry.units?.includes(file);
    const name = isNamed ? language.names?.(String(sources.get(file))).file : undefined;
    return relative(base, name ? join(dirname(file), name) : file);
  });
  const asArgument = (file: string): string => stagedName(file).replace(/^[-@]/, "./$&");
  const staged: Record<string, Content> = Object.fromEntries(
    [...sources].map(([file, bytes]) => [stagedName(file), store.putBytes(bytes)]),
  );
  const main = stagedName(entry.main);
  const kept = language.run.some((word) => word.includes("{main}")) ? staged : {};
  const texts = [...sources.values()].map(String);
  const computesImports = texts.some((text) => language.computesImports?.test(text));
  const built = {
    main,
    className: names.className ?? stemOf(main),
    base,
    sources: paths,
    texts,
    computesImports,
  };
  if (!language.build) return { ...built, files: staged };
  const shown = workspace.show(entry.main);
  const beside = (name: string): string => join(dirname(main), name);
  const driver = Object.entries(
    signature && language.driver === "cpp" ? cppDriver(shown, texts, signature) : {},
  );
  for (const [name, text] of [...driver, ...Object.entries(extraSources)])
    staged[beside(name)] = store.putText(text);

  const own =
    entry.units ??
    entry.files.filter((file) => sources.has(file) && language.extensions.includes(extname(file)));
  const { fingerprint } = await services.toolchains(language.id);
  // Only the two ends of a long stderr are kept.
  const prefix = wantsLog ? ["/bin/sh", "-c", 'exec "$@" 2>&1', "sh"] : [];
  const { build } = language;
  const jobFor = (words: readonly string[], files: Job["files"], folder = "."): Job => ({
    toolchain: language.id,
    command: [
      ...prefix,
      ...fillIn(build, { build: OUTPUT_FOLDER, main: asArgument(entry.main), folder }),
    ].flatMap((word) => (word === "{sources}" ? [...flags, ...words] : word)),
    env: { ...language.env, ...(language.listsReads && askingForReads(OUTPUT_FOLDER)) },
    fingerprint: hashValue([fingerprint, stampOf(texts.flatMap(pathsInSource)).hash]),
    files,
    collect: OUTPUT_FOLDER,
    limits: BUILD_LIMITS,
    stackBytes: 64 * MIB,
    isBuild: true,
  });
  const words = [...new Set([entry.main, ...own])].map(asArgument);
  if (driver.length > 0) words[0] = beside(driver[0][0]);
  words.push(...Object.keys(extraSources).map(beside));
  const header =
    !steps &&
    words.length === 1 &&
    mayUsePrecompiled(build, driver[0]?.[1] ?? String(sources.get(entry.main)))
      ? await precompiledHeader(
          services,
          (given, files) => ({ ...jobFor(given, files), fingerprint }),
          Object.keys(staged),
          precompiles,
        )
      : undefined;
  const run = async (given: readonly string[], files: FileSet): Promise<BuildRecord> => {
    const job = jobFor(given, files, dirname(main));
    const made = await runCompiler(services, job, language.listsReads !== undefined, header);
    if (typeof made !== "string") return made;
    const message = compilerMessage(made).replaceAll(`${main}:`, `${relative(base, entry.main)}:`);
    throw new CompileError(signature ? explainInDriver(message, signature) : message, made);
  };
  const made = await (steps ? steps(run, words, staged) : run(words, staged));
  const stamp = language.listsReads === "for the runs" ? made.stamp : undefined;
  const files = { ...kept, ...made.files };
  const recipe = steps
    ? undefined
    : { job: jobFor(words, staged, dirname(main)), made: Object.keys(made.files) };
  const text =
    signature && language.driver === "python"
      ? await pythonDriver(services, language, shown, staged[main], signature)
      : isProject && entry.launcher;
  if (!text) return { ...built, files, recipe, stamp };
  const start = beside(`${DRIVER}.py`);
  return { ...built, start, files: { ...files, [start]: store.putText(text) }, recipe, stamp };
}
