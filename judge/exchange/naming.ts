import { extname } from "node:path";

const MOST_ID_LENGTH = 60;

/** An id that is safe as a folder's name, from any text. */
export function idFrom(text: string): string {
  const words = text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["problem"];
  return Array.from(words.join("-")).slice(0, MOST_ID_LENGTH).join("").replace(/-$/, "");
}

/** Gives out names that differ even where the file system ignores case: a.py, then a-2.py. */
export function nameGiver(): (wanted: string) => string {
  const given = new Set<string>();
  return (wanted) => {
    const extension = extname(wanted);
    const stem = wanted.slice(0, wanted.length - extension.length);
    let name = wanted;
    for (let count = 2; given.has(name.toLowerCase()); count++) name = `${stem}-${count}${extension}`;
    given.add(name.toLowerCase());
    return name;
  };
}

/** The folders on the way to a path, outermost first, and then the path itself. */
export function waysTo(path: string): string[] {
  return path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));
}

/** The fewest paths that hold all of the members and none of the others. */
export function covering(members: readonly string[], all: readonly string[]): string[] {
  const own = new Set(members);
  const mixed = new Set(all.filter((path) => !own.has(path)).flatMap(waysTo));
  return [...new Set(members.map((path) => waysTo(path).find((way) => !mixed.has(way)) ?? path))];
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
