// Makes a contest and its problems from a folder of packages: all of them, or nothing.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { isCommandName } from "../../core/commands.ts";
import { UsageError } from "../../core/errors.ts";
import { suggestName } from "../../core/names.ts";
import { quote } from "../../core/visible.ts";
import type { FileServices } from "../../grade/services.ts";
import { labelAt, loadContest } from "../../problem/contest.ts";
import { goodIdFrom, isGoodId } from "../../problem/ids.ts";
import { Workspace } from "../../problem/workspace.ts";
import { CONTEST_SCHEMA_COMMENT, yamlText } from "../../problem/write-spec.ts";
import { isFolder, isTaken } from "../../store/files.ts";
import { isInside } from "../../store/paths.ts";
import { ZIP_ENDING } from "../../store/read-zip.ts";
import { foldersOf, moveIn } from "../install.ts";
import { packagesBelow } from "../package-kinds.ts";
import { placeFiles } from "../place-files.ts";
import { collectRemarks, type Remark, type Remarker } from "../remarks.ts";
import { arrange, type Member } from "./arrange.ts";
import { namesAt, type FoundPackage } from "./find-packages.ts";
import { LIST_FILES, POLYGON_FILE, type Listing } from "./listing.ts";
import { filesOf, openPackage, type OpenPackage } from "./open-package.ts";
import { readIcpcListing } from "./read-icpc-listing.ts";
import { readPolygonListing } from "./read-polygon-listing.ts";
import { stageProblems, type ImportedMember, type NamedMember } from "./stage-problems.ts";

export interface ImportOptions {
  readonly as?: string;
  /** These problems of a contest are left out. Each is given by its name, its path or its label. */
  readonly skip?: readonly string[];
  readonly idPrefix?: string;
}

export interface ContestImport {
  readonly contest: string;
  readonly title: string;
  /** The path is absolute. */
  readonly file: string;
  readonly scoring: "icpc" | "points";
  readonly problems: readonly ImportedMember[];
  /** These are about the contest itself. Each problem has its own. */
  readonly leftOut: readonly Remark[];
}

interface ContestSource {
  readonly folder: string;
  readonly name: string;
  readonly packages: readonly FoundPackage[];
}

function withoutSkipped(members: readonly Member[], skip: readonly string[], remark: Remarker): Member[] {
  const skipped = skip.map((typed) => {
    const word = typed.replace(/\/$/, "");
    const member =
      members.find(({ source }) => source?.from === word) ??
      members.find(({ name, source }) => [name, source?.name].includes(word)) ??
      members.find(({ label }) => label === word);
    if (member) return member;
    const names = members.map(({ name }) => name);
    throw new UsageError(
      `The contest has no problem called ${quote(typed)} to skip.\n${suggestName(word, names)}`,
    );
  });
  for (const { name, source } of skipped) remark(source?.from ?? name, "--skip leaves it out");
  const kept = members.filter((member) => !skipped.includes(member));
  if (kept.length > 0) return kept;
  throw new UsageError(
    skip.length > 0
      ? "--skip leaves no problem to import."
      : "The contest has no packages.\nPut their folders or zips beside its list of problems, or in problems/.",
  );
}

/** An id that also names a problem or a command would need a path wherever it is typed. */
function contestId(
  workspace: Workspace,
  name: string,
  chosen: string | undefined,
  problems: readonly string[],
): string {
  const isOtherwiseMeant = (id: string): boolean =>
    isCommandName(id) || problems.includes(id) || isTaken(workspace.problemFolder(id));
  const plain = isCommandName(name) ? name : goodIdFrom(name);
  const id = chosen ?? (isOtherwiseMeant(plain) ? `${plain}-contest` : plain);
  if (isOtherwiseMeant(id))
    throw new UsageError(
      `${quote(id)} is ${isCommandName(id) ? "a command" : "a problem's id"}, so it cannot be the contest's id.\nChoose another with --as.`,
    );
  if (!isGoodId(id))
    throw new UsageError(
      `${quote(id)} cannot be a contest's id.\nUse letters, digits, - and _, as in spring-2027.`,
    );
  if (!isTaken(join(workspace.root, "contests", id))) return id;
  throw new UsageError(
    `contests/${id} exists already, and is never overwritten.\nChoose another id with --as, or remove it.`,
  );
}

function remarkOnRest(
  { folder, packages }: ContestSource,
  { files }: Listing,
  members: readonly Member[],
  remark: Remarker,
): void {
  const taken = members.flatMap(({ source }) => source?.from ?? []);
  const visit = (inner: string): void => {
    for (const path of namesAt(join(folder, inner)).map((name) => join(inner, name))) {
      if (files.includes(path) || taken.includes(path) || !isTaken(join(folder, path))) continue;
      if (packages.some(({ from }) => from === path)) remark(path, `${files[0]} does not list it`);
      else if (packages.some(({ from }) => isInside(path, from))) visit(path);
      else if (taken.includes(path.replace(ZIP_ENDING, "")))
        remark(path, "the folder of its name is taken in its place");
      else if (isFolder(join(folder, path)) && packagesBelow(join(folder, path)).length > 0)
        remark(path, "it holds packages that are no part of this contest");
      else remark(path, "the judge has no use for it");
    }
  };
  visit("");
}

function contestText(
  title: string,
  { rules }: Listing,
  members: readonly NamedMember[],
  problems: readonly ImportedMember[],
): string {
  const hasScores = 2 * problems.filter(({ subtasks }) => subtasks > 0).length > problems.length;
  const {
    scoring = hasScores && rules.penalty === undefined ? "points" : "icpc",
    start,
    duration,
    freeze,
    penalty,
  } = rules;
  const entries = members.map(({ id, label, listed, source }, at) => {
    const points = scoring === "points" ? (listed?.points ?? source?.points) : undefined;
    return label === labelAt(at) && points === undefined ? id : { id, label, points };
  });
  const keys = { title: rules.title ?? title, problems: entries, scoring, start, duration, freeze, penalty };
  return CONTEST_SCHEMA_COMMENT + yamlText(keys);
}

export async function importContest(
  services: FileServices,
  source: ContestSource,
  { as, skip = [], idPrefix = "" }: ImportOptions,
): Promise<ContestImport> {
  const { workspace, store } = services;
  const { folder, name, packages } = source;
  if (
    realpathSync.native(folder) === workspace.root &&
    packages.some(({ from }) => isInside("problems", from))
  )
    throw new UsageError(
      "The contest's own problems/ is taken for the workspace here.\nName another folder for the workspace, with --root.",
    );
  const { remarks, remark } = collectRemarks();
  const tree = filesOf(folder);
  const isPolygon = tree.has(POLYGON_FILE) && !LIST_FILES.some((file) => tree.has(file));
  const listing = isPolygon ? await readPolygonListing(tree) : readIcpcListing(tree, remark);
  const opened: OpenPackage[] = [];
  for (const found of packages) opened.push(await openPackage(services, folder, found));
  const all = arrange(listing.problems, opened, remark);
  const members = withoutSkipped(all, skip, remark).map((member) => {
    const own = idPrefix !== "" && isCommandName(member.name) ? member.name : goodIdFrom(member.name);
    return { ...member, id: idPrefix + own };
  });
  const ids = members.map((member) => member.id);
  const id = contestId(workspace, name, as, ids);
  remarkOnRest(source, listing, all, remark);

  const staging = store.scratchPath();
  const problems = await stageProblems(services, folder, staging, members);
  const text = Buffer.from(contestText(name, listing, members, problems));
  await placeFiles(services, `Importing ${id}`, staging, new Map([[`contests/${id}/contest.yaml`, text]]));
  const { title, scoring } = loadContest(new Workspace(staging), id);
  for (const kept of ids.filter((each) => isTaken(workspace.problemFolder(each))))
    remark(`problems/${kept}`, "it is here already, just as its package gives it, and is used as it is");
  services.signal.throwIfAborted();
  moveIn(staging, workspace, [...ids.flatMap(foldersOf), `contests/${id}`]);
  return { contest: id, title, file: workspace.contestFile(id), scoring, problems, leftOut: remarks };
}
