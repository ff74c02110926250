// An export's files reach --out as a folder or a zip, whole or not at all.
import { basename, join } from "node:path";
import { UsageError } from "../core/errors.ts";
import type { Services } from "../grade/services.ts";
import { OwnFiles } from "../problem/own-files.ts";
import { isFolder, isTaken } from "../store/files.ts";
import { publishWhole } from "../store/publish.ts";
import { ZIP_ENDING } from "../store/read-zip.ts";
import { writeZip } from "../store/write-zip.ts";
import { sizeOf, type FileBody } from "./draft.ts";
import { byteProgress, placeFiles } from "./place-files.ts";

export const packageName = (out: string): string => basename(out).replace(ZIP_ENDING, "");
const modeOf = (file: string): number =>
  /^(\w+_validators?|graders)\/(.*\/)?(build|run|.*\.sh)$/.test(file) ? 0o755 : 0o644;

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

/** The package is made in the store's scratch folder, which the next command sweeps if this one is killed. */
export async function deliver(
  services: Services,
  out: string,
  files: ReadonlyMap<string, FileBody>,
): Promise<void> {
  const draft = services.store.scratchPath();
  const activity = `Writing ${basename(out)}`;
  if (ZIP_ENDING.test(out)) {
    const members = [...files].map(([file, body]) => ({
      name: join(packageName(out), file),
      body,
      size: sizeOf(body),
      mode: modeOf(file),
    }));
    await writeZip(draft, members, services.signal, byteProgress(services, activity));
  } else await placeFiles(services, activity, draft, files, modeOf);
  services.signal.throwIfAborted();
  refuseTarget(services, out);
  publishWhole(draft, out);
}
