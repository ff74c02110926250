import { join } from "node:path";
import { hashFile } from "../store/files.ts";
import { assetPath } from "../store/package-files.ts";
import type { FileSet, Store } from "../store/store.ts";
import { findProgram, programFingerprint } from "./machine.ts";

export interface Supervisor {
  readonly command: readonly string[];
  /** Whether its figures are polled. */
  readonly approximate: boolean;
}

export function pollingSupervisor(): Supervisor {
  return { command: [process.execPath, assetPath("polling-supervisor.cjs")], approximate: true };
}

async function compile(compiler: string, store: Store): Promise<FileSet | undefined> {
  const { execa } = await import("execa");
  const binary = store.scratchPath();
  const options = { reject: false, timeout: 60_000, stdin: "ignore" } as const;
  const built = await execa(compiler, ["-O1", "-o", binary, assetPath("supervisor.c")], options);
  if (built.failed || hashFile(binary) === undefined) return undefined;
  // With no arguments it exits with 2, unless the file system forbids running it.
  const tried = await execa(binary, options);
  return tried.exitCode === 2 ? { supervisor: store.adopt(binary) } : undefined;
}

/** The C supervisor, compiled on first use; undefined where no compiler can build it. */
export async function nativeSupervisor(store: Store): Promise<Supervisor | undefined> {
  for (const compiler of ["cc", "gcc", "clang"].flatMap((name) => findProgram(name) ?? [])) {
    const key = ["supervisor", process.arch, programFingerprint(compiler)];
    const known = store.recall(key) as FileSet | undefined;
    let folder = known && store.folderOf(known);
    if (!folder) {
      const files = await compile(compiler, store);
      if (!files) continue;
      store.remember(key, files);
      folder = store.folderOf(files);
    }
    if (folder) return { command: [join(folder, "supervisor")], approximate: false };
  }
  return undefined;
}
