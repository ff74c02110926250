// What editors, build tools and package managers leave in a project. None of it is read.
import { basename, dirname, join, relative } from "node:path";
import type { Language } from "../../program/language.ts";
import { isUsualIn } from "../../program/projects/conventions.ts";
import { isInside } from "../../store/paths.ts";
import { isJunk } from "../../store/walk.ts";

const FOLDERS = ["node_modules", "CMakeFiles", "site-packages"];

/** Someone with one name often has a dot for the other, which makes their folder look hidden. */
const MOODLE_WITH_DOT = /^\.(?!_).*_assignsubmission_/s;

export function isLitter(name: string): boolean {
  return (isJunk(name) && !MOODLE_WITH_DOT.test(name)) || FOLDERS.includes(name);
}

/** In any language, a tool made the folder that holds one of these. */
const MARK = /\/(CACHEDIR\.TAG|doxygen\.css)$/;

/** Tells the paths that lie in a folder that a tool made. Such a folder may have any name. */
export function madeByTools(
  paths: readonly string[],
  isSource: (path: string) => boolean,
  languages: readonly Language[],
): (path: string) => boolean {
  const marks = [MARK, ...languages.flatMap(({ conventions }) => conventions?.madeByTool ?? [])];
  const marked = [
    ...new Set(
      paths.flatMap((path) =>
        marks.flatMap((mark) => {
          const at = `/${path}`.search(mark);
          return at < 0 ? [] : at === 0 ? "." : path.slice(0, at - 1);
        }),
      ),
    ),
    // CMake can build among the sources.
  ].filter((folder) => !paths.includes(join(folder, "CMakeLists.txt")));
  const written = languages.flatMap(({ conventions }) => conventions?.outputs ?? []);
  const outputs = paths.flatMap((path) =>
    written.flatMap(([file, names]) =>
      file.test(basename(path)) ? names.map((name) => join(dirname(path), name)) : [],
    ),
  );
  const isIn = (folders: readonly string[], path: string): boolean =>
    folders.some((folder) => isInside(folder, path));
  const whole = [...marked, ...outputs];
  if (paths.some((path) => isSource(path) && !isIn(whole, path))) return (path) => isIn(whole, path);
  // The work itself lies in such a folder.
  return (path) => marked.some((folder) => isUsualIn(languages, "toolPaths", relative(folder, path)));
}
