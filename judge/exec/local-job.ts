// Decides where on this machine the things lie that a job names.
import { pathToFileURL } from "node:url";
import { BUILD_COPY, BUILD_FOLDER, type Job } from "../core/execution.ts";
import type { Store } from "../store/store.ts";
import { chanceOf, type HashSeeding, type Hashing } from "./chance.ts";
import { runtimeSettings } from "./machine.ts";

/** A language as it is installed here. */
export interface Toolchain {
  /** The path of each of its programs, by the name that commands give it. */
  readonly programs: ReadonlyMap<string, string>;
  readonly env: Readonly<Record<string, string>>;
  /** What running needs to see in the sandbox. Each path costs time in every run. */
  readonly reads: readonly string[];
  /** It changes with the programs, and with every file that the language's settings name. */
  readonly fingerprint: string;
  readonly hashing?: Hashing;
}

/** Takes a language's id. It rejects with a `JudgeFailure` that says what to install. */
export type Toolchains = (id: string) => Promise<Toolchain>;

/** A job whose command is whole, and holds real paths. */
export interface LocalJob extends Job, Pick<HashSeeding, "seeds"> {
  /** It is one of two that talk to each other. */
  readonly isJoined: boolean;
  readonly buildFolder: string | undefined;
  readonly reads: readonly string[];
}

export async function localJob(
  job: Job,
  store: Store,
  toolchains: Toolchains,
  isJoined = false,
): Promise<LocalJob> {
  const { programs, env, reads, hashing } = await toolchains(job.toolchain);
  const { seeds, ...chance } = await chanceOf(job, store, hashing);
  const buildFolder = job.program && store.folderOf(job.program);
  const located = (word: string): string => word.replaceAll(BUILD_FOLDER, () => buildFolder ?? BUILD_FOLDER);
  // A program that is named by a placeholder is on no PATH, so a shell must be given its place.
  const argument = (word: string): string =>
    (word.startsWith("{") ? programs.get(word) : undefined) ?? located(word);
  const [name, ...words] = job.command;
  return {
    ...job,
    command: [programs.get(name) ?? located(name), ...words.map(argument), ...(job.args ?? [])],
    env: Object.fromEntries(
      Object.entries({ ...env, ...chance.env, ...seeds, ...job.env }).map(([key, value]) => [
        key,
        located(value),
      ]),
    ),
    seeds,
    isJoined,
    buildFolder,
    reads: [
      reads,
      chance.reads ?? [],
      job.hostPaths ?? [],
      buildFolder ?? [],
      job.isBuild ? runtimeSettings() : [],
    ].flat(),
  };
}

const COPIED = new RegExp(String.raw`(?:/[^\s"'(/][^\s"'(]{0,300}/)?${BUILD_COPY}(?=/)`, "g");

/** Puts the placeholder back, in what the run wrote to stderr. */
export function withoutBuildFolder(text: string, { buildFolder }: LocalJob): string {
  if (buildFolder === undefined || text === "") return text;
  return text
    .replaceAll(pathToFileURL(buildFolder).href, `file://${BUILD_FOLDER}`)
    .replaceAll(buildFolder, BUILD_FOLDER)
    .replace(COPIED, BUILD_FOLDER);
}
