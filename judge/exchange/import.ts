import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { GIB } from "../core/units.ts";
import type { FileServices } from "../grade/services.ts";
import { idFrom, isGoodId, refuseBadId } from "../problem/ids.ts";
import { isFile, isFolder, isTaken } from "../store/files.ts";
import { isZip, unpackZip, ZIP_ENDING } from "../store/read-zip.ts";
import { isJunk } from "../store/walk.ts";
import { Draft } from "./draft.ts";
import { readPackage } from "./icpc/read.ts";
import type { PackageFormat } from "./icpc/versions.ts";
import { install, alreadyExists, type Imported } from "./install.ts";
import { byteProgress } from "./place-files.ts";
import { readSampleFolder } from "./sample-folder.ts";
import { SourceTree } from "./source-tree.ts";

export interface ImportResult extends Imported {
  readonly format: PackageFormat | "samples";
}

const MOST_PACKAGE_BYTES = 4 * GIB;

function isPackage(folder: string): boolean {
  return isFile(join(folder, "problem.yaml")) || isFolder(join(folder, "data", "secret"));
}

async function unpacked(services: FileServices, zip: string): Promise<string> {
  const folder = services.store.scratchPath();
  const onProgress = byteProgress(services, `Unpacking ${basename(zip)}`);
  await unpackZip(zip, folder, { mostBytes: MOST_PACKAGE_BYTES, signal: services.signal, onProgress });
  // Some tools zip the package's folder, and others what it holds.
  const names = readdirSync(folder).filter((name) => !isJunk(name));
  return names.length === 1 && isPackage(join(folder, names[0])) ? join(folder, names[0]) : folder;
}

function refuseCollection(tree: SourceTree): void {
  const inner = tree.files.find((file) => file.endsWith("/problem.yaml"));
  if (inner !== undefined)
    throw new UsageError(
      `This is no package, but it holds one: there is ${inner}.\nImport each package's own folder.`,
    );
}

/** Makes a problem from an ICPC package or a folder of samples, zipped or not. None of its code is run. */
export async function importProblem(
  services: FileServices,
  typed: string,
  chosenId?: string,
): Promise<ImportResult> {
  const { workspace, languages } = services;
  const path = resolve(services.cwd, typed);
  if (!existsSync(path)) throw new UsageError(`There is no file or folder at ${typed}.`);
  if (!isFolder(path) && !(isFile(path) && isZip(path)))
    throw new UsageError(`${typed} is neither a folder nor a zip.\nName the folder that holds the problem.`);
  const name = isFolder(path) ? basename(path) : basename(path).replace(ZIP_ENDING, "");
  const id = chosenId ?? (isGoodId(name) ? name : idFrom(name));
  refuseBadId(id);
  if (isTaken(workspace.problemFolder(id))) throw alreadyExists(workspace, workspace.problemFolder(id));

  const folder = isFolder(path) ? path : await unpacked(services, path);
  const tree = new SourceTree(folder);
  const draft = new Draft(id);
  let format: ImportResult["format"] = "samples";
  if (isPackage(folder)) format = await readPackage(services, tree, draft);
  else {
    refuseCollection(tree);
    draft.spec.title = name;
    readSampleFolder(tree, draft, languages);
  }
  for (const unused of tree.unused()) draft.notes.remark(unused, "the judge has no use for it");
  return { format, ...(await install(services, draft)) };
}
