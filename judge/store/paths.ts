// Working with the names of files. Nothing here looks at a disk.
import { basename, dirname, extname, isAbsolute, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies below it, going by their names alone. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The path as a person standing in `folder` would want to read it. */
export function displayPath(folder: string, path: string): string {
  return isInside(folder, path) ? relative(folder, path) || "." : path;
}

/** The deepest folder that holds all of these files. */
export function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]);
  while (!paths.every((path) => isInside(folder, path))) folder = dirname(folder);
  return folder;
}

/** The folders on the way to a path, outermost first, and then the path itself. */
export function pathPrefixes(path: string): string[] {
  return path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));
}

/** The fewest paths that hold all of the members and none of the others. */
export function covering(members: readonly string[], all: readonly string[]): string[] {
  const own = new Set(members);
  const mixed = new Set(all.filter((path) => !own.has(path)).flatMap(pathPrefixes));
  return [...new Set(members.map((path) => pathPrefixes(path).find((way) => !mixed.has(way)) ?? path))];
}

/** A file's name without its folder and extension. */
export function stemOf(path: string): string {
  return basename(path, extname(path));
}
