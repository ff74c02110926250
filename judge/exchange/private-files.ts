// Which files beside problem.yaml contestants may see.
import { statSync } from "node:fs";
import { join, relative } from "node:path";
import type { Problem } from "../problem/problem.ts";
import type { Tool } from "../problem/rules.ts";
import type { Workspace } from "../problem/workspace.ts";
import { filesAt } from "../program/entry.ts";
import { realPlace } from "../store/files.ts";
import { isInside } from "../store/paths.ts";
import { isJunk, listFiles } from "../store/walk.ts";
import { GENERATORS } from "./generators.ts";
import type { Remarker } from "./remarks.ts";

/** The folder, beside problem.yaml and in a package, whose files are meant for contestants. */
export const ATTACHMENTS = "attachments";

const PRIVATE_NAME = /(^|\/)(solutions?|submissions|secret)\/|\.ans$/i;
/** A statement may take one in under a condition, which only LaTeX can settle. */
const EDITORIAL = /(^|\/)(solution|editorial|tutorial)(\.[\w-]+)?\.(?!png|jpe?g|svg)\w+$/i;

export function toolsOf({ checking, overrides, groups, subtasks }: Problem): Tool[] {
  const judging = [checking, ...overrides.map((each) => each.checking)].flatMap((rules) => [
    ...rules.validators,
    ...(rules.moreCheckers ?? []),
    ...(rules.checker?.kind === "program" ? [rules.checker] : []),
    ...(rules.kind === "interactive" ? [rules.interactor] : []),
  ]);
  return [
    ...judging,
    ...groups.flatMap((group) => ("generator" in group ? group.generator : [])),
    ...subtasks.flatMap(({ grader }) => grader?.tool ?? []),
  ];
}

function inodeOf(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev} ${ino}`;
}

/**
 * Gives the reason why a file, named from the problem's folder, is private. A link counts as what it leads to.
 * `sources` are the files that went into the problem's programs.
 */
export function privacyOf(
  workspace: Workspace,
  problem: Problem,
  sources: Iterable<string>,
): (file: string) => string | undefined {
  const folder = realPlace(workspace.problemFolder(problem.id));
  const isAttached = (path: string): boolean => isInside(join(folder, ATTACHMENTS), realPlace(path));
  const given = Object.values(problem.checking.include ?? {});
  const programs = toolsOf(problem).flatMap(({ path, include = {} }) => [
    ...filesAt(path),
    ...Object.values(include),
  ]);
  const kinds = Object.entries({
    "it belongs to one of the problem's programs": [...sources, ...programs].filter(
      (path) => !given.includes(path),
    ),
    "it belongs to the generators": filesAt(join(folder, GENERATORS)),
    "it is a solution": filesAt(workspace.solutionsFolder(problem.id)),
    "it belongs to a case": filesAt(workspace.casesFolder(problem.id)),
    "it is the problem's spec": [workspace.specFile(problem.id)],
  });
  let reasons: Map<string, string> | undefined;
  return (file) => {
    const path = join(folder, file);
    const real = realPlace(path);
    if (!isInside(folder, real)) return "it leads outside the problem's folder";
    reasons ??= new Map(
      kinds.flatMap(([reason, paths]) =>
        paths.filter((each) => !isAttached(each)).map((each) => [inodeOf(each), reason]),
      ),
    );
    const name = relative(folder, real);
    if (name.split("/").some(isJunk)) return "it is a hidden file";
    const isNamedSo = (PRIVATE_NAME.test(name) || EDITORIAL.test(name)) && !isAttached(real);
    return (
      reasons.get(inodeOf(real)) ?? (isNamedSo ? "its path is that of an answer or a solution" : undefined)
    );
  };
}

/** Gives the names, below attachments/, of the files that contestants get. The others are remarked on. */
export function attachmentsOf(
  workspace: Workspace,
  { id }: Problem,
  isPublic: (file: string) => boolean,
  remark: Remarker,
): string[] {
  return listFiles(
    join(workspace.problemFolder(id), ATTACHMENTS),
    (path) => remark(workspace.show(path), "it is a link that leads nowhere"),
    (path) => remark(workspace.show(path), "it is hidden, or the leftover of an editor or a system"),
  )
    .toSorted()
    .filter((name) => isPublic(join(ATTACHMENTS, name)));
}
