import { readdirSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from "node:path";
import { decodeText } from "../core/clean-text.ts";
import type { Content } from "../core/content.ts";
import type { Limits } from "../core/execution.ts";
import { GIB, MIB } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import { runtimeSettings } from "../exec/machine.ts";
import { contentText } from "../store/content.ts";
import { hashValue } from "../store/hash.ts";
import { commonFolder, isInside, stemOf } from "../store/paths.ts";
import { ruleOnLimits } from "../verdict/limits.ts";
import type { BuildTools, Compiled } from "./builder.ts";
import { HEADERS, refusal, type Gate } from "./confinement.ts";
import { javaClasses, type Entry } from "./entry.ts";
import { fillIn } from "./program.ts";
import { SourceReader } from "./sources.ts";
import type { Toolchain } from "./toolchain.ts";

const BUILD_LIMITS: Limits = { timeMs: 60_000, memoryBytes: 2 * GIB, outputBytes: 256 * MIB };
const OUTPUT_FOLDER = "judge-build";
const MOST_MESSAGE_LINES = 20;

/** Where a source's imports are looked for: beside it, in a folder named after it, and beside the main file. */
function searchFolders(file: string, main: string): string[] {
  return [...new Set([dirname(file), file.slice(0, -extname(file).length || undefined), dirname(main)])];
}

/** The program's files, the helpers beside it, and all that they import; or why one of them may not be read. */
function gatherSources(
  path: string,
  { language, main, files }: Entry,
  gate: Gate | undefined,
): Map<string, Buffer> | string {
  const reader = new SourceReader();
  const isCode = (file: string): boolean => [...language.extensions, ...HEADERS].includes(extname(file));
  const helpers = readdirSync(dirname(path)).filter((name) => name.startsWith("_") && isCode(name));
  const optional = [...files, ...helpers.map((name) => join(dirname(path), name))].filter(
    (file) => reader.exists(file) && !gate?.(file),
  );
  const wanted = new Map([main, ...optional].map((file) => [file, basename(file)]));
  const sources = new Map<string, Buffer>();
  for (const [file, typed] of wanted) {
    const reason = gate?.(file);
    if (reason) return refusal(typed, reason);
    const bytes = reader.read(file);
    const text = isCode(file) ? decodeText(bytes) : undefined;
    // Text in an old code page keeps its bytes.
    sources.set(file, text === undefined || text.includes("\ufffd") ? bytes : Buffer.from(text));
    for (const name of text === undefined ? [] : (language.imports?.(text) ?? [])) {
      const found = searchFolders(file, main)
        .map((folder) => resolve(folder, name))
        .find((candidate) => reader.exists(candidate));
      // A module of the standard library may share its name with a solution that lies beside this one.
      const isNamesake = found !== undefined && language.id === "python" && gate?.(found) !== undefined;
      if (found !== undefined && !isNamesake && !(isAbsolute(name) && isInside("/usr/include", name)))
        wanted.set(found, name);
    }
  }
  return sources;
}

function compilerMessage(text: string): string {
  const lines = text.trim().split("\n");
  const first = Math.max(
    0,
    lines.findIndex((line) => /error|File "/i.test(line)),
  );
  return lines
    .slice(first, first + MOST_MESSAGE_LINES)
    .map((line) => shorten(line, 300))
    .join("\n");
}

/** The compiler sees copies of the sources and nothing else, so the job's hash covers all that it reads. */
export async function compile(
  path: string,
  entry: Entry,
  toolchain: Toolchain,
  gate: Gate | undefined,
  tools: BuildTools,
): Promise<Compiled> {
  const { language } = entry;
  const { store, workspace } = tools;
  const sources = gatherSources(path, entry, gate);
  if (typeof sources === "string") return { errors: sources };
  const paths = [...sources.keys()];
  // Messages then name files as the user does.
  const base = paths.every((file) => isInside(workspace.root, file) && !isInside(store.folder, file))
    ? workspace.root
    : commonFolder(paths);
  const classes = language.id === "java" ? javaClasses(String(sources.get(entry.main))) : {};
  const stagedName = (file: string): string =>
    relative(
      base,
      file === entry.main && classes.publicName ? join(dirname(file), `${classes.publicName}.java`) : file,
    );
  const asArgument = (file: string): string => stagedName(file).replace(/^[-@]/, "./$&");
  const staged: Record<string, Content> = Object.fromEntries(
    [...sources].map(([file, bytes]) => [stagedName(file), store.put(() => [bytes])]),
  );
  const main = stagedName(entry.main);
  const kept = toolchain.run.some((word) => word.includes("{main}")) ? staged : {};
  const built = { main, className: classes.main ?? stemOf(main), sources: paths };
  if (!toolchain.build) return { ...built, files: staged };

  const own = entry.files.filter((file) => sources.has(file) && language.extensions.includes(extname(file)));
  const command = fillIn(toolchain.build, {
    build: OUTPUT_FOLDER,
    main: asArgument(entry.main),
    folder: dirname(main),
  }).flatMap((word) => (word === "{sources}" ? [...new Set([entry.main, ...own])].map(asArgument) : [word]));
  const env = toolchain.env;
  const reads = [...toolchain.reads, ...runtimeSettings()];
  const fingerprint = hashValue([toolchain.fingerprint, base]);
  const job = {
    command,
    env,
    reads,
    fingerprint,
    files: staged,
    collect: OUTPUT_FOLDER,
    limits: BUILD_LIMITS,
    stackBytes: 64 * MIB,
    scratchBytes: GIB,
  };
  const run = await tools.execute(job, tools.signal);
  if (run.exitCode === 0) return { ...built, files: { ...kept, ...run.files } };
  const limit =
    run.killedFor && ruleOnLimits(run, BUILD_LIMITS, { outOfMemory: false, stackOverflow: false });
  if (limit) return { errors: `The compiler ${limit.message.split("\n")[0]}.` };
  const said = `${contentText(run.stdout, MIB)}\n${run.stderr}`.replaceAll(
    `${main}:`,
    `${relative(base, entry.main)}:`,
  );
  return {
    errors: compilerMessage(said) || `The compiler ended with ${run.signal ?? `status ${run.exitCode}`}.`,
  };
}
