// Keeps a cache folder usable, and within its size.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { sumOf } from "../core/collections.ts";
import { errorCode } from "../core/errors.ts";
import { isFile, isFolder, isTaken, linkTarget, namesIn, removeTree } from "./files.ts";
import { hashValue } from "./hash.ts";
import { packageRoot } from "./package-files.ts";
import { BLOCK_BYTES, Store } from "./store.ts";

const PARTS = ["records", "files", "builds", "failed"];
const SCRATCH = "tmp";
const TALLY = "size";
/** It is written first, and so marks a folder as a cache. */
const SCHEMA = "problem.schema.json";
/** Editors complete problem.yaml and contest.yaml from these. */
const SCHEMAS = [SCHEMA, "contest.schema.json"];
const IGNORE = ".gitignore";
const OWN_NAMES = [...PARTS, SCRATCH, TALLY, IGNORE, ...SCHEMAS];
/** The cache's place in a folder that may hold other things. */
const SUBFOLDER = ".knight-judge";

function entriesOf(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}

function diskUse(path: string): number {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory()
    ? BLOCK_BYTES + sumOf(entriesOf(path), diskUse)
    : Math.max(stats?.size ?? 0, BLOCK_BYTES);
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Removes the scratch folders of judges that were killed. Says how many judges are at work. */
function sweepScratch(folder: string): number {
  const scratches = entriesOf(join(folder, SCRATCH)).filter((path) => /\/\d+-[\da-f]{8}$/.test(path));
  const abandoned = scratches.filter((path) => !isAlive(Number.parseInt(basename(path))));
  for (const path of abandoned) removeTree(path);
  return scratches.length - abandoned.length;
}

/** Whether the judge may use the folder itself: it is no link, and it is new or a cache already. */
function isOwn(folder: string): boolean {
  return linkTarget(folder) === undefined && (!isTaken(folder) || isFile(join(folder, SCHEMA)));
}

function prepareStore(place: string): Store {
  mkdirSync(place, { recursive: true });
  const folder = realpathSync.native(place);
  writeFileSync(join(folder, SCHEMA), "", { flag: "a" });
  const store = new Store(folder);
  // Fails here, rather than half way, if the folder cannot be written.
  store.scratchPath();
  sweepScratch(folder);
  const shipped = (name: string): string => join(packageRoot, "docs", name);
  // A cache outlives an upgrade, which may bring new keys.
  const prepared = ["prepared", ...SCHEMAS.map((name) => statSync(shipped(name)).size)];
  if (store.recall(prepared) === undefined) {
    writeFileSync(join(folder, IGNORE), "*\n");
    for (const name of SCHEMAS) writeFileSync(join(folder, name), readFileSync(shipped(name)));
    store.remember(prepared, true);
  }
  return store;
}

/** A folder of the judge's in the user's own cache. */
export function userCacheFolder(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "knight-judge", name);
}

function fallbackFolder(folder: string): string {
  return userCacheFolder(hashValue(folder));
}

/** The store in this folder; for a read-only workspace, one in the user's own cache, or failing that a temporary one. */
export function openStore(folder: string): Store {
  for (const candidate of [isOwn(folder) ? folder : join(folder, SUBFOLDER), fallbackFolder(folder)]) {
    try {
      return prepareStore(candidate);
    } catch (error) {
      if (!["EACCES", "EPERM", "EROFS", "ENOENT", "ENOTDIR", "EEXIST"].includes(errorCode(error) ?? ""))
        throw error;
    }
  }
  return prepareStore(mkdtempSync(join(tmpdir(), "knight-judge-")));
}

/** Returns how much is left. */
function evictOldest(folder: string, keepBytes: number): number {
  const entries = PARTS.map((part) => join(folder, part))
    .filter((path) => linkTarget(path) === undefined)
    .flatMap(entriesOf);
  const newestFirst = entries
    .map((path) => ({ path, age: -(lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) }))
    .toSorted((a, b) => a.age - b.age);
  let kept = 0;
  for (const { path } of newestFirst) {
    const bytes = diskUse(path);
    if (kept + bytes <= keepBytes) kept += bytes;
    else removeTree(path);
  }
  return kept;
}

/** A running tally spares measuring the whole cache after every command. Nothing is evicted under another judge. */
export function closeStore(store: Store, mostBytes: number): void {
  const { folder, addedBytes } = store;
  store.close();
  const tally = join(folder, TALLY);
  const before = isFile(tally) ? Number(readFileSync(tally, "utf8")) : 0;
  const total = (before >= 0 ? before : Infinity) + addedBytes;
  const isOver = total > mostBytes && sweepScratch(folder) === 0;
  try {
    if (isOver || addedBytes > 0)
      writeFileSync(tally, String(isOver ? evictOldest(folder, 0.75 * mostBytes) : total));
  } catch {
    // The command's own result matters more, and the next one will count again.
  }
}

/** Removes what the judge made, and nothing else. Returns how many bytes were freed. */
export function emptyCache(folder: string): number {
  const ownsFolder = isFolder(folder) && isOwn(folder);
  const names = ownsFolder ? [SUBFOLDER, ...OWN_NAMES] : [SUBFOLDER];
  const paths = [...names.map((name) => join(folder, name)), fallbackFolder(folder)].filter((path) =>
    existsSync(path),
  );
  const bytes = sumOf(paths, diskUse);
  for (const path of paths) removeTree(path);
  if (ownsFolder && !isTaken(folder)) rmdirSync(folder);
  return bytes;
}
