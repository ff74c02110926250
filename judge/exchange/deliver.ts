// An export's files reach --out as a folder or a zip, whole or not at all.
import { basename, dirname, join } from "node:path";
import { UsageError } from "../core/errors.ts";
import type { Services } from "../grade/services.ts";
import { OwnFiles } from "../problem/own-files.ts";
import { isFolder, isTaken } from "../store/files.ts";
import { pathPrefixes } from "../store/paths.ts";
import { publishWhole } from "../store/publish.ts";
import { ZIP_ENDING } from "../store/read-zip.ts";
import { writeZip } from "../store/write-zip.ts";
import { sizeOf, type FileBody } from "./draft.ts";
import { byteProgress, placeFiles } from "./place-files.ts";

export const packageName = (out: string): string => basename(out).replace(ZIP_ENDING, "");
const modeOf = (file: string): number =>
  /^([^/]+\/)?(\w+_validators?|graders|generators)\/(.*\/)?(build|run|.*\.sh)$/.test(file) ? 0o755 : 0o644;

export function refuseTarget({ workspace }: Services, out: string): void {
  if (isTaken(out) || (ZIP_ENDING.test(out) && isFolder(out)))
    throw new UsageError(
      `${workspace.show(out)} exists already, and is never overwritten.\nRemove it, or choose another --out.`,
    );
  if (new OwnFiles(workspace).areaOf(out))
    throw new UsageError(
      "A package written there would mix with the workspace's own files.\nChoose another --out.",
    );
}

/**
 * Gives the path of a new zip in the store's scratch folder. Its files lie in a folder that is named after it, unless it
 * `isBare`. That is DOMjudge's form, which sees a submission of several files only if its folder has an entry.
 */
export async function zipped(
  services: Services,
  name: string,
  files: ReadonlyMap<string, FileBody>,
  isBare: boolean,
): Promise<string> {
  const path = services.store.scratchPath();
  const folders = new Set(isBare ? [...files.keys()].map(dirname).flatMap(pathPrefixes) : []);
  folders.delete(".");
  const members = [
    ...Array.from(folders, (folder) => ({ name: `${folder}/`, body: Buffer.of(), size: 0, mode: 0o755 })),
    ...Array.from(files, ([file, body]) => ({
      name: isBare ? file : join(packageName(name), file),
      body,
      size: sizeOf(body),
      mode: modeOf(file),
    })),
  ];
  await writeZip(path, members, services.signal, byteProgress(services, `Writing ${name}`));
  return path;
}

/** The package is made in the store's scratch folder, which the next command sweeps if this one is killed. */
export async function deliver(
  services: Services,
  out: string,
  files: ReadonlyMap<string, FileBody>,
  { isBare = false }: { readonly isBare?: boolean } = {},
): Promise<void> {
  const name = basename(out);
  const isZip = ZIP_ENDING.test(out);
  const draft = isZip ? await zipped(services, name, files, isBare) : services.store.scratchPath();
  if (!isZip) await placeFiles(services, `Writing ${name}`, draft, files, modeOf);
  services.signal.throwIfAborted();
  refuseTarget(services, out);
  publishWhole(draft, out);
}
