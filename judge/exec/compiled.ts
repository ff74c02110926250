import type { Content } from "../core/content.ts";
import { hashFile } from "../store/files.ts";
import { assetPath } from "../store/package-files.ts";
import type { Store } from "../store/store.ts";
import { CONTRACT } from "./contract.ts";
import { findProgram, programFingerprint } from "./machine.ts";

/** One of the judge's own C sources, compiled on first use; undefined where no compiler makes one that `works`. */
export async function compiled(
  store: Store,
  source: string,
  flags: readonly string[],
  works?: (path: string) => Promise<boolean>,
): Promise<Content | undefined> {
  for (const compiler of ["cc", "gcc", "clang"].flatMap((name) => findProgram(name) ?? [])) {
    const key = [source, process.arch, programFingerprint(compiler)];
    const known = store.recall(key) as Content | undefined;
    if (known && store.holds(known)) return known;
    const { execa } = await import("execa");
    const path = store.scratchPath();
    const macros = Object.entries(CONTRACT).map(([name, value]) => `-D${name}=${value}`);
    const options = { reject: false, timeout: 60_000, stdin: "ignore" } as const;
    const { failed } = await execa(compiler, [...macros, "-o", path, assetPath(source), ...flags], options);
    if (failed || hashFile(path) === undefined || (works && !(await works(path)))) continue;
    const made = store.adopt(path);
    store.remember(key, made);
    return made;
  }
  return undefined;
}
