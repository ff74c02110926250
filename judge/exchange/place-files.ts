import { constants, mkdirSync } from "node:fs";
import { chmod, copyFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sumOf } from "../core/collections.ts";
import { formatSize } from "../core/units.ts";
import type { FileServices } from "../grade/services.ts";
import { sizeOf, type FileBody } from "./draft.ts";

export function byteProgress(
  { emit }: FileServices,
  activity: string,
): (done: number, total: number) => void {
  return (done, total) =>
    emit({ kind: "progress", activity, done, total, detail: `${formatSize(done)} of ${formatSize(total)}` });
}

/** Writes files below a folder. Large ones are copied by the system, and never pass through memory. */
export async function placeFiles(
  services: FileServices,
  activity: string,
  folder: string,
  files: ReadonlyMap<string, FileBody>,
  modeOf?: (file: string) => number,
): Promise<void> {
  const report = byteProgress(services, activity);
  const total = sumOf([...files.values()], sizeOf);
  let done = 0;
  for (const [file, body] of files) {
    services.signal.throwIfAborted();
    const path = join(folder, file);
    mkdirSync(dirname(path), { recursive: true });
    await (typeof body === "string"
      ? copyFile(body, path, constants.COPYFILE_FICLONE)
      : writeFile(path, body));
    // A copy of a read-only file would be read-only too.
    await chmod(path, modeOf?.(file) ?? 0o644);
    report((done += sizeOf(body)), total);
  }
}
