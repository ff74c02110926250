// The user's own files, on which no output may land. They are known by their inodes, so no link or other name hides one.
import { readdirSync, statSync, type BigIntStats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPlace } from "../store/files.ts";
import { isInside, stemOf, pathPrefixes } from "../store/paths.ts";
import { AREAS, type Workspace } from "./workspace.ts";

const FOLDERS = [...AREAS, "contests"] as const;

function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

export class OwnFiles {
  readonly #root: string;
  readonly #names = new Map<string, string>();

  constructor({ root }: Workspace) {
    this.#root = root;
    const waiting: string[] = [...FOLDERS, "judge.yaml"];
    for (const name of waiting) {
      const stats = statsOf(join(root, name));
      if (!stats || this.#names.has(`${stats.dev} ${stats.ino}`)) continue;
      this.#names.set(`${stats.dev} ${stats.ino}`, name);
      if (stats.isDirectory())
        for (const entry of readdirSync(join(root, name))) waiting.push(`${name}/${entry}`);
    }
  }

  /** The workspace's name for what is at this path, if that is one of its files or folders. */
  nameOf(path: string): string | undefined {
    const stats = statsOf(path);
    return stats && this.#names.get(`${stats.dev} ${stats.ino}`);
  }

  /** Whether a command line would take this word for a problem, a contest or a solution. */
  isNameOfOne(word: string): boolean {
    return [...this.#names.values()].some(
      (name) =>
        /^(problems|contests|solutions\/[^/]+)\/[^/]+$/.test(name) &&
        [basename(name), stemOf(name)].includes(word),
    );
  }

  /** The area in which something written to this path would appear. */
  areaOf(path: string): (typeof FOLDERS)[number] | undefined {
    const real = realPlace(path);
    const folder = pathPrefixes(dirname(real))
      .map((way) => this.nameOf(way))
      .findLast(Boolean);
    return FOLDERS.find((area) => folder?.split("/")[0] === area || isInside(join(this.#root, area), real));
  }
}
