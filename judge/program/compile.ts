import { dirname, extname, join, relative } from "node:path";
import type { Content } from "../core/content.ts";
import type { Limits } from "../core/execution.ts";
import { GIB, MIB } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import { runtimeSettings } from "../exec/machine.ts";
import { contentText } from "../store/content.ts";
import { hashValue } from "../store/hash.ts";
import { commonFolder, isInside, stemOf } from "../store/paths.ts";
import { ruleOnLimits } from "../verdict/limits.ts";
import type { Gate } from "./confinement.ts";
import type { Entry } from "./entry.ts";
import { gatherSources } from "./gather-sources.ts";
import { fillIn, type BuildServices, type Compiled } from "./program.ts";
import type { Toolchain } from "./toolchain.ts";

const BUILD_LIMITS: Limits = { timeMs: 60_000, memoryBytes: 2 * GIB, outputBytes: 256 * MIB };
const OUTPUT_FOLDER = "judge-build";
const MOST_MESSAGE_LINES = 20;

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
  services: BuildServices,
): Promise<Compiled> {
  const { language } = entry;
  const { store, workspace } = services;
  const sources = gatherSources(path, entry, gate);
  if (typeof sources === "string") return { errors: sources };
  const paths = [...sources.keys()];
  // Messages then name files as the user does.
  const base = paths.every((file) => isInside(workspace.root, file) && !isInside(store.folder, file))
    ? workspace.root
    : commonFolder(paths);
  const names = language.names?.(String(sources.get(entry.main))) ?? {};
  const stagedName = (file: string): string =>
    relative(base, file === entry.main && names.file ? join(dirname(file), names.file) : file);
  const asArgument = (file: string): string => stagedName(file).replace(/^[-@]/, "./$&");
  const staged: Record<string, Content> = Object.fromEntries(
    [...sources].map(([file, bytes]) => [stagedName(file), store.putBytes(bytes)]),
  );
  const main = stagedName(entry.main);
  const kept = toolchain.run.some((word) => word.includes("{main}")) ? staged : {};
  const built = { main, className: names.className ?? stemOf(main), sources: paths };
  if (!toolchain.build) return { ...built, files: staged };

  const own = entry.files.filter((file) => sources.has(file) && language.extensions.includes(extname(file)));
  const command = fillIn(toolchain.build, {
    build: OUTPUT_FOLDER,
    main: asArgument(entry.main),
    folder: dirname(main),
  }).flatMap((word) => (word === "{sources}" ? [...new Set([entry.main, ...own])].map(asArgument) : [word]));
  const job = {
    command,
    env: toolchain.env,
    reads: [...toolchain.reads, ...runtimeSettings()],
    fingerprint: hashValue([toolchain.fingerprint, base]),
    files: staged,
    collect: OUTPUT_FOLDER,
    limits: BUILD_LIMITS,
    stackBytes: 64 * MIB,
    scratchBytes: GIB,
  };
  const run = await services.execute(job, services.signal);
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
