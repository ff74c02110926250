import { existsSync, mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { quote } from "../core/visible.ts";
import { isFolder, removeTree } from "../store/files.ts";
import { findRoot, type Whereabouts, type Workspace } from "./workspace.ts";

/** The first line of every spec that the judge writes. Editors take their completion from it. */
export const SCHEMA_COMMENT = "# yaml-language-server: $schema=../../.judge/problem.schema.json\n";

export function isGoodId(id: string): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.+-]{0,79}$/u.test(id);
}

export function refuseBadId(id: string): void {
  if (isGoodId(id)) return;
  throw new UsageError(
    `${quote(id)} cannot be a problem's id.\nUse letters, digits, - and _, as in two-sum.`,
  );
}

export function isTaken(path: string): boolean {
  return isFolder(path) ? readdirSync(path).length > 0 : existsSync(path);
}

/** Whether any part of a problem with this id is there, so that a new one would mix with it. */
export function takenBy(workspace: Workspace, id: string): string | undefined {
  const folders = [workspace.problemFolder(id), workspace.solutionsFolder(id), workspace.casesFolder(id)];
  return folders.find(isTaken);
}

/** The workspace's folder, made where the user stands if there is none. */
export function ensureRoot(where: Whereabouts): string {
  const root = findRoot(where) ?? resolve(where.cwd, where.root ?? ".");
  mkdirSync(join(root, "problems"), { recursive: true });
  return root;
}

/** As `ensureRoot`, but a workspace that was made for work that then fails is taken away again. */
export async function withRoot<T>(where: Whereabouts, work: (root: string) => Promise<T>): Promise<T> {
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
      if (!hadCache) removeTree(cache);
      for (
        let folder = problems;
        folder.length >= firstMade.length && !isTaken(folder);
        folder = dirname(folder)
      )
        rmdirSync(folder);
    }
    throw error;
  }
}
