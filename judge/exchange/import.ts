import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { groupBy } from "../core/collections.ts";
import { UsageError } from "../core/errors.ts";
import { shellWord } from "../core/shell.ts";
import { formatCount } from "../core/units.ts";
import type { FileServices } from "../grade/services.ts";
import { goodIdFrom, refuseBadId, refuseContestId } from "../problem/ids.ts";
import { isFile, isFolder, isTaken } from "../store/files.ts";
import { isInside } from "../store/paths.ts";
import { isZip, ZIP_ENDING } from "../store/read-zip.ts";
import { contestPackages } from "./contest-import/find-packages.ts";
import { importContest, type ContestImport, type ImportOptions } from "./contest-import/import-contest.ts";
import { Draft } from "./draft.ts";
import { alreadyExists, install } from "./install.ts";
import { isReadable, kindOf, packagesBelow } from "./package-kinds.ts";
import { otherKind, readProblem, type ImportResult } from "./read-problem.ts";
import { innerFolder, unpacked } from "./unpack.ts";

/** Gives each contest among these packages, and each package that stands alone. What lies within a contest is its tools. */
function partsOf(packages: readonly string[]): { path: string; count: number }[] {
  const groups = groupBy(packages, (path) => dirname(path).replace(/\/problems$/, ""));
  const parts = [...groups].flatMap(([parent, held]) =>
    held.length > 1 && parent !== "."
      ? { path: parent, count: held.length }
      : held.map((path) => ({ path, count: 1 })),
  );
  return parts.filter((part) => !parts.some((other) => other !== part && isInside(other.path, part.path)));
}

/** A folder of samples holds no package, however deep. `typed` is undefined for a folder that came from a zip. */
function refuseCollection(folder: string, typed: string | undefined): void {
  const found = packagesBelow(folder);
  const parts = partsOf(found.filter(({ kind }) => isReadable(kind)).map(({ path }) => path));
  const first = found.at(0);
  if (parts.length === 0 && first?.kind.kind === "other")
    throw otherKind(first.kind.name, join(first.path, first.kind.file));
  if (parts.length === 0) return;
  const lines = parts.map(
    ({ path, count }) =>
      `\n  judge import ${shellWord(join(typed ?? "", path))}  # ${formatCount(count, "problem")}`,
  );
  throw new UsageError(
    "This is neither a package nor a contest, but it holds packages.\n" +
      `${typed === undefined ? "Unzip it, and import" : "Import"} each part that you want by itself:${lines.join("")}`,
  );
}

function problemId({ workspace }: FileServices, name: string, { as, skip, idPrefix }: ImportOptions): string {
  if (skip !== undefined || idPrefix !== undefined)
    throw new UsageError(
      `${skip ? "--skip" : "--id-prefix"} is for a contest, and this is one problem.\nLeave it out. To choose the id, use --as.`,
    );
  const id = as ?? goodIdFrom(name);
  refuseBadId(id);
  refuseContestId(workspace, id);
  if (isTaken(workspace.problemFolder(id))) throw alreadyExists(workspace, workspace.problemFolder(id));
  return id;
}

/**
 * Makes a problem from an ICPC or Polygon package or a folder of samples, and a contest from a folder of packages. Any
 * of them may be zipped. None of their code is run.
 */
export async function importFrom(
  services: FileServices,
  typed: string,
  options: ImportOptions = {},
): Promise<ImportResult | ContestImport> {
  const path = resolve(services.cwd, typed);
  if (!existsSync(path)) throw new UsageError(`There is no file or folder at ${typed}.`);
  if (!isFolder(path) && !(isFile(path) && isZip(path)))
    throw new UsageError(
      `${typed} is neither a folder nor a zip.\nName the folder that holds the problem or the contest.`,
    );
  const name = isFolder(path) ? basename(path) : basename(path).replace(ZIP_ENDING, "");
  const top = isFolder(path) ? path : await unpacked(services, path);
  const inner = top === path ? top : innerFolder(top);
  const packages = isReadable(kindOf(inner)) ? undefined : await contestPackages(inner);
  if (packages) return importContest(services, { folder: inner, name, packages }, options);

  const folder = kindOf(inner) ? inner : top;
  if (!kindOf(folder)) refuseCollection(folder, top === path ? typed : undefined);
  const draft = new Draft(problemId(services, name, options));
  const format = await readProblem(services, { folder, name }, draft);
  return { format, ...(await install(services, draft)) };
}
