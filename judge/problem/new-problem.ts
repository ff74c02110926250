import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { quote } from "../core/visible.ts";
import { isFolder } from "../store/files.ts";
import { findRoot, type Whereabouts, type Workspace } from "./workspace.ts";

/** The first line of every spec that the judge writes. Editors take their completion from it. */
export const SCHEMA_COMMENT = "# yaml-language-server: $schema=../../.judge/problem.schema.json\n";

export function refuseBadId(id: string): void {
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.+-]{0,79}$/u.test(id)) return;
  throw new UsageError(
    `${quote(id)} cannot be a problem's id.\nUse letters, digits, - and _, as in two-sum.`,
  );
}

/** Whether any part of a problem with this id is there, so that a new one would mix with it. */
export function takenBy(workspace: Workspace, id: string): string | undefined {
  const folders = [workspace.problemFolder(id), workspace.solutionsFolder(id), workspace.casesFolder(id)];
  return folders.find((folder) => (isFolder(folder) ? readdirSync(folder).length > 0 : existsSync(folder)));
}

/** The workspace's folder, made where the user stands if there is none. */
export function ensureRoot(where: Whereabouts): string {
  const root = findRoot(where) ?? resolve(where.cwd, where.root ?? ".");
  mkdirSync(join(root, "problems"), { recursive: true });
  return root;
}
