// This lists a workspace, for a program that could import from any folder of it.
import { readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { addNew } from "../core/collections.ts";
import { errorCode } from "../core/errors.ts";
import { isFile, isFolder, realPlace } from "../store/files.ts";
import { isInside } from "../store/paths.ts";
import { isJunk } from "../store/walk.ts";

/** A workspace may be someone's whole home. */
const MOST_ENTRIES = 20_000;
/** This file marks a virtual environment, whose packages a program finds through its interpreter. */
const ENVIRONMENT = "pyvenv.cfg";

/** Gives nothing for a folder that this user may not read, or that has just gone. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (["EACCES", "EPERM", "ENOENT"].includes(errorCode(error) ?? "")) return [];
    throw error;
  }
}

/** Those nearest the root come first. Cases and installed packages are left out. */
export function filesInWorkspace(root: string): string[] {
  const [folders, files] = [[root], [] as string[]];
  const linked = new Set<string>();
  for (const folder of folders) {
    if (folders.length + files.length > MOST_ENTRIES) break;
    const entries = entriesOf(folder).filter(({ name }) => !isJunk(name) && name !== "node_modules");
    if (folder !== root && entries.some(({ name }) => name === ENVIRONMENT)) continue;
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const isLink = entry.isSymbolicLink();
      if (isLink ? isFile(path) : entry.isFile()) files.push(path);
      else if (entry.isDirectory() && path !== join(root, "cases")) folders.push(path);
      // Links may go in circles.
      else if (
        isLink &&
        isFolder(path) &&
        !isInside(realPlace(path), folder) &&
        addNew(linked, realPlace(path))
      )
        folders.push(path);
    }
  }
  return files;
}
