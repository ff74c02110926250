// Tells whether a folder is a contest, and where its packages lie.
import { join } from "node:path";
import { sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { sortNaturally } from "../../core/names.ts";
import { formatSize } from "../../core/units.ts";
import { isFile, isFolder, namesIn } from "../../store/files.ts";
import { MOST_ENTRIES, withZip, ZIP_ENDING } from "../../store/read-zip.ts";
import { isJunk } from "../../store/walk.ts";
import { isReadable, kindOf } from "../package-kinds.ts";
import { MOST_FOLDER_BYTES } from "../source-tree.ts";
import { CONTEST_FILES, LIST_FILES, POLYGON_FILE } from "./listing.ts";

export interface FoundPackage {
  /** It is the name of its folder, or of its zip without the ending. */
  readonly name: string;
  /** It is its path in the contest. */
  readonly from: string;
  /** It is false for a package of another system, and for a damaged zip. */
  readonly isReadable: boolean;
  /** It is set for a zip. */
  readonly unpackedBytes?: number;
}

const PACKAGE_ENTRY = /^(problem\.(yaml|xml)$|domjudge-problem\.ini$|data\/secret\/)/;

export function namesAt(folder: string): string[] {
  return sortNaturally(namesIn(folder).filter((name) => !isJunk(name)));
}

/** A zip of the whole contest, which often lies among its problems, is no package. */
async function zipAt(root: string, from: string, name: string): Promise<FoundPackage | undefined> {
  const members = await withZip(join(root, from), MOST_ENTRIES, (all) => Promise.resolve(all)).catch(
    () => undefined,
  );
  if (!members) return { name, from, isReadable: false, unpackedBytes: 0 };
  const files = members.map((member) => member.name).filter((file) => !isJunk(file.split("/")[0]));
  const hasOneFolder = new Set(files.map((file) => file.split("/")[0])).size === 1;
  const inner = hasOneFolder ? files.map((file) => file.replace(/^[^/]+\//, "")) : [];
  return [...files, ...inner].some((file) => PACKAGE_ENTRY.test(file))
    ? { name, from, isReadable: true, unpackedBytes: sumOf(members, ({ size }) => size) }
    : undefined;
}

async function packagesIn(root: string, folder: string): Promise<FoundPackage[]> {
  const found: FoundPackage[] = [];
  for (const entry of namesAt(join(root, folder))) {
    const from = join(folder, entry);
    const name = entry.replace(ZIP_ENDING, "");
    const kind = isFolder(join(root, from)) ? kindOf(join(root, from)) : undefined;
    // The ICPC's contest package has a folder for each problem, with the zip in it.
    const held = folder === "" ? [] : namesAt(join(root, from)).map((each) => join(from, each));
    const zips = [from, ...held].filter((file) => ZIP_ENDING.test(file) && isFile(join(root, file)));
    if (kind) found.push({ name: entry, from, isReadable: isReadable(kind) });
    // A zip beside the package of its name was made from that.
    else if (name === entry || !isFolder(join(root, folder, name)) || !kindOf(join(root, folder, name)))
      for (const zip of zips) found.push(...[(await zipAt(root, zip, name)) ?? []].flat());
  }
  return found;
}

/** Gives undefined for a folder that is no contest. Without a file of a contest, it takes two packages to make one. */
export async function contestPackages(folder: string): Promise<FoundPackage[] | undefined> {
  const has = (files: readonly string[]): boolean => files.some((file) => isFile(join(folder, file)));
  const atTop = await packagesIn(folder, "");
  const below = atTop.some((each) => each.isReadable) ? [] : await packagesIn(folder, "problems");
  const packages = below.length > 0 ? below : atTop;
  const count = packages.filter((each) => each.isReadable).length;
  // CMS has a contest.yaml too, and Yandex a contest.xml, so those alone tell nothing.
  const isContest =
    has(LIST_FILES) || (count > 0 && (packages.length > 1 || has([...CONTEST_FILES, POLYGON_FILE])));
  if (!isContest) return undefined;
  if (sumOf(packages, ({ unpackedBytes = 0 }) => unpackedBytes) > MOST_FOLDER_BYTES)
    throw new UsageError(
      `The contest's zips unpack to more than the limit of ${formatSize(MOST_FOLDER_BYTES)}.\nImport them one by one.`,
    );
  return packages;
}
