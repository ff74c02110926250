import { basename, join } from "node:path";
import { GIB } from "../core/units.ts";
import type { FileServices } from "../grade/services.ts";
import { isFolder, namesIn } from "../store/files.ts";
import { unpackZip } from "../store/read-zip.ts";
import { isJunk } from "../store/walk.ts";
import { byteProgress } from "./place-files.ts";

const MOST_PACKAGE_BYTES = 4 * GIB;

/** Gives the scratch folder that holds the zip's files. */
export async function unpacked(services: FileServices, zip: string): Promise<string> {
  const folder = services.store.scratchPath();
  const onProgress = byteProgress(services, `Unpacking ${basename(zip)}`);
  await unpackZip(zip, folder, { mostBytes: MOST_PACKAGE_BYTES, signal: services.signal, onProgress });
  return folder;
}

/** Some tools zip a folder, and others what it holds. This is that folder, or else the one that was given. */
export function innerFolder(folder: string): string {
  const names = namesIn(folder).filter((name) => !isJunk(name));
  return names.length === 1 && isFolder(join(folder, names[0])) ? join(folder, names[0]) : folder;
}
