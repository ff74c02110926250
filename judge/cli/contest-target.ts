// Whether a command is for a contest: by its id, by a path, or by the current folder.
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../core/errors.ts";
import { suggestName } from "../core/names.ts";
import { quote } from "../core/visible.ts";
import { findRoot, Workspace, type WorkspaceLocation } from "../problem/workspace.ts";
import { isFolder } from "../store/files.ts";

const TAKERS = ["run", "audit", "statement", "export", "grade"];

interface Found {
  readonly id: string;
  readonly root: string;
}

export function contestAt({ cwd, root: named }: WorkspaceLocation, typed: string): Found | undefined {
  const path = resolve(cwd, typed);
  const root = findRoot({ cwd: named === undefined ? path : cwd, root: named });
  if (root === undefined) return undefined;
  const [area, id] = relative(root, path).split("/");
  return area === "contests" && id && existsSync(path) && isFolder(join(root, area, id))
    ? { id, root }
    : undefined;
}

/** A command that takes no contest means the problem, where an id names both. */
function contestNamed(where: WorkspaceLocation, word: string, command: string): Found | undefined {
  const takesContest = TAKERS.includes(command);
  const root = findRoot(where);
  const [, area, name = ""] = /^(contests\/)?([^/]+)\/?$/.exec(word) ?? [];
  const id = root && new Workspace(root).contestCalled(name);
  if (!root || !id) {
    const found = contestAt(where, word);
    const ids = root && area && !found && takesContest ? new Workspace(root).contestIds() : [];
    if (ids.length > 0 && !existsSync(resolve(where.cwd, word)))
      throw new UsageError(`There is no contest called ${quote(name)}.\n${suggestName(name, ids)}`);
    // A folder of contests/ that holds no contest.yaml may be shared code, which only a run takes.
    const needsFile = !takesContest || command === "run";
    return found && (!needsFile || new Workspace(found.root).contestCalled(found.id)) ? found : undefined;
  }
  if (area || !isFolder(join(root, "problems", id))) return { id, root };
  if (!takesContest) return undefined;
  throw new UsageError(
    `${quote(id)} names both a problem and a contest.\nWrite problems/${id} for the one, and contests/${id} for the other.`,
  );
}

/**
 * The target has the form that `contestIdIn` reads, and `root` is set where that lies in another workspace than the
 * current folder's. `isWholeRun` says that a run is not held to one input.
 */
export function contestTarget(
  command: Command,
  where: WorkspaceLocation,
  isWholeRun: boolean,
): { target: string; words: string[]; root: string | undefined } | undefined {
  const name = command.name();
  // In a contest's folder, grade needs only the hand-ins.
  const isHere = name === "grade" && command.args.length === 1 && contestAt(where, ".") !== undefined;
  const [first = ".", ...words] = isHere ? [".", ...command.args] : command.args;
  const found = contestNamed(where, first, name);
  if (!found) return undefined;
  const taker = !TAKERS.includes(name)
    ? `judge ${name} takes`
    : words.length > 0 && name !== "grade"
      ? "a solution belongs to"
      : name === "run" && !isWholeRun && "--input, --inspect and --profile take";
  if (taker)
    throw new UsageError(`${found.id} is a contest, and ${taker} one problem.\nName one of its problems.`);
  return {
    target: `contests/${found.id}`,
    words,
    root: found.root === findRoot(where) ? undefined : found.root,
  };
}
