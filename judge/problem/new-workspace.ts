import { existsSync, mkdirSync, rmdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isTaken } from "../store/files.ts";
import { pathPrefixes } from "../store/paths.ts";
import { emptyCache } from "../store/upkeep.ts";
import { findRoot, type WorkspaceLocation } from "./workspace.ts";

/** Works in the workspace, which is made where the user stands if there is none, and taken away again if the work fails. */
export async function withRoot<T>(where: WorkspaceLocation, work: (root: string) => Promise<T>): Promise<T> {
  const found = findRoot(where);
  if (found !== undefined) return work(found);
  const root = resolve(where.cwd, where.root ?? ".");
  const problems = join(root, "problems");
  const cache = join(root, ".judge");
  const hadCache = existsSync(cache);
  const firstMade = mkdirSync(problems, { recursive: true }) ?? problems;
  try {
    return await work(root);
  } catch (error) {
    if (!isTaken(problems)) {
      if (!hadCache) emptyCache(cache);
      const made = pathPrefixes(problems).filter((folder) => folder.length >= firstMade.length);
      for (const folder of made.toReversed()) if (!isTaken(folder)) rmdirSync(folder);
    }
    throw error;
  }
}
