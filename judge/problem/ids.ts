import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isCommandName } from "../core/commands.ts";
import { UnknownProblem, UsageError } from "../core/errors.ts";
import { listNames, nearestName, suggestName } from "../core/names.ts";
import { quote } from "../core/visible.ts";
import { isBrokenLink, isFile, isFolder, isTaken } from "../store/files.ts";
import { AREAS, type Workspace } from "./workspace.ts";

const MOST_ID_LENGTH = 60;

export function isGoodId(id: string): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.+-]{0,79}$/u.test(id) && !isCommandName(id);
}

export function refuseBadId(id: string): void {
  if (isCommandName(id))
    throw new UsageError(
      `${quote(id)} is a command, so it cannot be a problem's id.\nChoose another, such as ${idFrom(id)}.`,
    );
  if (isGoodId(id)) return;
  throw new UsageError(
    `${quote(id)} cannot be a problem's id.\nUse letters, digits, - and _, as in two-sum.`,
  );
}

/** An id that names both would need a path in every command. */
export function refuseContestId(workspace: Workspace, id: string): void {
  const contest = workspace.contestCalled(id);
  if (contest !== undefined)
    throw new UsageError(`There is a contest called ${quote(id)} already.\nGive the problem another id.`, {
      file: workspace.show(workspace.contestFile(contest)),
    });
}

export function refuseTakenId(workspace: Workspace, id: string): void {
  refuseBadId(id);
  refuseContestId(workspace, id);
  const spec = workspace.specFile(id);
  const existing = existsSync(spec) ? spec : workspace.misplacedSpec(id);
  if (existing !== undefined)
    throw new UsageError(`There is a problem called "${id}" already.\nChoose another id.`, {
      file: workspace.show(existing),
    });
}

/** Whether any part of a problem with this id is there, so that a new one would mix with it; or a contest. */
export function isIdTaken(workspace: Workspace, id: string): boolean {
  const places = AREAS.map((area) => join(workspace.root, area, id));
  return places.some(isTaken) || workspace.contestCalled(id) !== undefined;
}

/** An id that is safe as a folder's name and is no command, from any text. */
export function idFrom(text: string): string {
  const words = text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["problem"];
  const id = Array.from(words.join("-")).slice(0, MOST_ID_LENGTH).join("").replace(/-$/, "");
  return isCommandName(id) ? `${id}-problem` : id;
}

/** The name itself if it is fit to be an id. */
export function goodIdFrom(name: string): string {
  return isGoodId(name) ? name : idFrom(name);
}

/** What a user typed for a problem is its id, or its folder as a shell completes it. */
export function typedId(typed: string): string {
  return typed.replace(/^(\.\/)?problems\/(?=.)|\/$/g, "");
}

/** Lists the ids that start with this word. */
export function idsStartingWith(workspace: Workspace, word: string): string[] {
  const start = word.normalize();
  return start === "" ? [] : workspace.problemIds().filter((id) => id.normalize().startsWith(start));
}

/** Gives the id that a word is, or else the one id that it starts. Any other word comes back as it is. */
export function wholeId(workspace: Workspace, word: string): string {
  if (existsSync(workspace.problemFolder(word))) return word;
  const ids = idsStartingWith(workspace, word);
  if (ids.length <= 1) return ids[0] ?? word;
  throw new UsageError(
    `${quote(word)} is the start of ${ids.length} ids: ${listNames(ids)}.\nType more of the one that you mean.`,
  );
}

export function refuseUnknownProblem(workspace: Workspace, id: string): void {
  if (!/^\.|\/|^$/.test(id) && isFile(workspace.specFile(id))) return;
  const folder = workspace.problemFolder(id);
  const isName = /^[^./][^/]*$/.test(id);
  const misplaced = isName ? workspace.misplacedSpec(id) : undefined;
  if (misplaced !== undefined || (isName && isFolder(folder))) {
    const advice =
      misplaced === undefined
        ? "An empty one is enough to start with."
        : isBrokenLink(misplaced)
          ? `${workspace.show(misplaced)} is a link that leads nowhere.`
          : `Rename ${basename(misplaced)} to that.`;
    throw new UsageError(`${workspace.show(folder)} has no problem.yaml.\n${advice}`);
  }
  const ids = workspace.problemIds();
  const nearest = nearestName(id, [...ids, ...workspace.contestIds()]);
  const advice =
    nearest !== undefined && !ids.includes(nearest)
      ? `Did you mean the contest ${quote(nearest)}?`
      : ids.length > 0
        ? suggestName(id, ids)
        : "Make one with: judge new <id>";
  throw new UnknownProblem(`There is no problem called ${quote(id)}.\n${advice}`);
}
