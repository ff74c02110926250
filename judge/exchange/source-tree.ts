import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { UsageError } from "../core/errors.ts";
import { formatNumber, formatSize, GIB } from "../core/units.ts";
import { covering, isInside } from "../store/paths.ts";
import { MOST_ENTRIES } from "../store/read-zip.ts";
import { isJunk } from "../store/walk.ts";

export const MOST_FOLDER_BYTES = 32 * GIB;
/** It is hidden, but no junk: several judges keep a package's time limit in it. */
export const TIME_LIMIT_FILE = ".timelimit";
/** Polygon keeps its typeset statements in this hidden folder. */
const PDF_FOLDER = "statements/.pdf";

/** The files that are offered for import. It keeps track of those used, so that the rest can be listed. */
export class SourceTree {
  readonly #root: string;
  readonly #contest: string | undefined;
  readonly #files = new Set<string>();
  readonly #used = new Set<string>();
  #entries = 0;
  #bytes = 0;

  /** `contest` is the folder of the contest that the package is a part of. */
  constructor(folder: string, contest?: string) {
    this.#contest = contest && realpathSync.native(contest);
    this.#root = realpathSync.native(folder);
    this.#walk("", [this.#root]);
  }

  /** The problems of a contest often share a header through links. Its hidden files, such as .git, are no part of it. */
  #mayReach(real: string): boolean {
    if (isInside(this.#root, real)) return true;
    if (this.#contest === undefined || !isInside(this.#contest, real)) return false;
    return !relative(this.#contest, real).split("/").some(isJunk);
  }

  #walk(prefix: string, ancestors: readonly string[]): void {
    for (const name of readdirSync(join(this.#root, prefix)).toSorted()) {
      const file = prefix + name;
      if (isJunk(name) && file !== TIME_LIMIT_FILE && file !== PDF_FOLDER) continue;
      const real = existsSync(this.path(file)) ? realpathSync.native(this.path(file)) : undefined;
      if (real === undefined || !this.#mayReach(real) || ancestors.includes(real)) {
        const where =
          real === undefined ? "nowhere" : ancestors.includes(real) ? "in a circle" : "outside the package";
        throw new UsageError(
          `The link ${file} points ${where}.\nPut a real file in its place, or remove it.`,
        );
      }
      const stats = statSync(real);
      this.#bytes += stats.size;
      if (++this.#entries > MOST_ENTRIES || this.#bytes > MOST_FOLDER_BYTES) {
        throw new UsageError(
          `The folder passes the limit of ${formatNumber(MOST_ENTRIES)} entries or ${formatSize(MOST_FOLDER_BYTES)}.\nName the folder of one problem.`,
        );
      }
      if (stats.isDirectory()) this.#walk(`${file}/`, [...ancestors, real]);
      else if (stats.isFile()) this.#files.add(file);
      else throw new UsageError(`${file} is neither a file nor a folder.\nRemove it.`);
    }
  }

  get files(): string[] {
    return [...this.#files];
  }

  path(file: string): string {
    return join(this.#root, file);
  }

  has(file: string): boolean {
    return this.#files.has(file);
  }

  /** The file itself, or all that the folder holds. */
  below(path: string): string[] {
    return this.has(path) ? [path] : this.files.filter((file) => file.startsWith(`${path}/`));
  }

  /** The files and folders directly in a folder. */
  children(folder: string): string[] {
    const names = this.below(folder).map((file) => file.slice(folder.length + 1).split("/")[0]);
    return [...new Set(names)].filter(Boolean).map((name) => `${folder}/${name}`);
  }

  /** Counts a file as dealt with, and gives its absolute path. */
  use(file: string): string {
    this.#used.add(file);
    return this.path(file);
  }

  isUsed(file: string): boolean {
    return this.#used.has(file);
  }

  /** Goes on as if a file were not there. */
  hide(file: string): void {
    this.#files.delete(file);
  }

  unused(): string[] {
    return covering(
      this.files.filter((file) => !this.#used.has(file)),
      this.files,
    );
  }
}
