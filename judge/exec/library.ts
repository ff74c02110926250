// Some compilers build their standard library from source. Here that is done once, by a job that has none of a user's
// files. Each build gets a copy, and nothing is taken back from it, so no build can change what another reads.
import pLimit from "p-limit";
import { memoised } from "../core/collections.ts";
import type { FileSet } from "../core/content.ts";
import { LIBRARY_FOLDER, type Executor, type Job, type Library } from "../core/execution.ts";
import { GIB, MIB } from "../core/units.ts";
import { inlineContent } from "../store/content.ts";
import { hashValue } from "../store/hash.ts";
import type { Store } from "../store/store.ts";
import type { Toolchains } from "./local-job.ts";

/** What one run of the library's command added to the layers before it. */
interface Layer {
  readonly parts: readonly string[];
  readonly files: FileSet;
}

const LIMITS = { timeMs: 600_000, memoryBytes: 2 * GIB, outputBytes: 256 * MIB };

function filesOf(layers: readonly Layer[]): FileSet {
  return Object.fromEntries(layers.flatMap(({ files }) => Object.entries(files)));
}

function missingFrom(layers: readonly Layer[], { parts }: Library): string[] {
  return parts.filter((part) => !layers.some((layer) => layer.parts.includes(part)));
}

/** Gives each job that has a `library` its files, and first makes those that are missing. */
export function withLibraries(execute: Executor, store: Store, toolchains: Toolchains): Executor {
  const turnsAt = memoised((_key: string) => pLimit(1));

  /** A layer that is damaged or evicted is lost with all that were built on it. */
  function intact(layers: readonly Layer[]): readonly Layer[] {
    const broken = layers.findIndex(({ files }) => !Object.values(files).every((file) => store.holds(file)));
    return broken < 0 ? layers : layers.slice(0, broken);
  }

  const recorded = (key: string): readonly Layer[] => (store.recall(key) as Layer[] | undefined) ?? [];

  /** Leaves out the later layers, so that one program's large import does not slow the builds of the others. */
  function neededOf(layers: readonly Layer[], { parts }: Library): readonly Layer[] {
    return layers.slice(
      0,
      layers.findLastIndex((layer) => parts.some((part) => layer.parts.includes(part))) + 1,
    );
  }

  /** Where this fails, the build does the work itself, and its own message says what is wrong. */
  async function grow(
    key: string,
    { toolchain, stackBytes }: Job,
    library: Library,
    signal: AbortSignal,
  ): Promise<readonly Layer[]> {
    const layers = intact(recorded(key));
    const parts = missingFrom(layers, library);
    if (parts.length === 0) return layers;
    const known = filesOf(layers);
    const run = await execute(
      {
        toolchain,
        command: library.command,
        env: library.env,
        stdin: inlineContent(parts.map((part) => `${part}\n`).join("")),
        files: known,
        collect: LIBRARY_FOLDER,
        limits: LIMITS,
        stackBytes,
        isBuild: true,
        cache: "bypass",
      },
      signal,
    );
    if (run.exitCode !== 0) return layers;
    const added = Object.entries(run.files)
      .map(([name, content]) => [`${LIBRARY_FOLDER}/${name}`, content] as const)
      .filter(([name]) => !Object.hasOwn(known, name));
    const grown = [...layers, { parts, files: Object.fromEntries(added) }];
    // The files are in the store by now, so this one record publishes them all. Of two judges, the later one's stays.
    store.remember(key, grown);
    return grown;
  }

  return async (job, signal) => {
    const { library } = job;
    if (!library) return execute(job, signal);
    const { fingerprint } = await toolchains(job.toolchain);
    const key = hashValue(["library", job.toolchain, fingerprint, library.command, library.env]);
    let layers = intact(neededOf(recorded(key), library));
    if (missingFrom(layers, library).length > 0) layers = await turnsAt(key)(grow, key, job, library, signal);
    return execute({ ...job, files: { ...filesOf(layers), ...job.files } }, signal);
  };
}
