import { readdirSync, statSync } from "node:fs";
import { errorCode } from "../core/errors.ts";
import { hashValue } from "./hash.ts";
import { isJunk } from "./walk.ts";

/** Past this many files, looking at them costs more than the cache saves. */
const MOST_ENTRIES = 50_000;

export interface Stamp {
  /** It changes when any of the files is made, removed, replaced or written to. */
  readonly hash: string;
  /** When the last of them was changed. */
  readonly changedMs: number;
}

/**
 * The state of files that are too many to read, and of all below those that are folders. It goes by the time of
 * the last change to an inode, which no tool can set back. Of too many files, it is never the same twice.
 */
export function stampOf(paths: readonly string[]): Stamp {
  const waiting = [...paths];
  const folders = new Set<string>();
  const states: string[] = [];
  let changedMs = 0;
  for (const path of waiting) {
    if (waiting.length > MOST_ENTRIES) return { hash: hashValue(Math.random()), changedMs };
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) continue;
      const inode = `${stats.dev} ${stats.ino}`;
      states.push(path, inode);
      if (!stats.isDirectory()) {
        states.push(`${stats.size} ${stats.ctimeMs}`);
        changedMs = Math.max(changedMs, stats.ctimeMs);
      } else if (!folders.has(inode)) {
        folders.add(inode);
        for (const name of readdirSync(path)) if (!isJunk(name)) waiting.push(`${path}/${name}`);
      }
    } catch (error) {
      states.push(path, errorCode(error) ?? "");
    }
  }
  return { hash: hashValue(states), changedMs };
}
