// What editors, build tools and package managers leave in a project. None of it is read.
import { dirname, join, relative } from "node:path";
import { isInside } from "../../store/paths.ts";
import { isJunk } from "../../store/walk.ts";

const FOLDERS = ["node_modules", "CMakeFiles", "site-packages"];

/** Someone with one name often has a dot for the other, which makes their folder look hidden. */
const MOODLE_WITH_DOT = /^\.(?!_).*_assignsubmission_/s;

export function isLitter(name: string): boolean {
  return (isJunk(name) && !MOODLE_WITH_DOT.test(name)) || FOLDERS.includes(name);
}

/** A tool made the folder that holds one of these: an environment of Python's, a build, documentation or a report. */
const MARK =
  /(?:^|\/)(?:pyvenv\.cfg|conda-meta\/.*|(?:bin|Scripts)\/activate|CMakeCache\.txt|CACHEDIR\.TAG|(?:element|package)-list|doxygen\.css|coverage_html\w*\.js|block-navigation\.js|jacoco-resources\/.*)$/s;

/** The folders that a build writes to, beside its own file. */
const OUTPUTS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/(^|\/)(pom\.xml|Cargo\.toml)$/, ["target"]],
  [/(^|\/)(build\.gradle(\.kts)?|build\.xml|setup\.py|pyproject\.toml|tsconfig\.json)$/, ["build", "dist"]],
];

/** An environment's own files, for one that also holds the student's work. */
const ENVIRONMENT =
  /^(?:(?:lib64|Lib|share|etc|lib\/(?:python|pypy)[^/]*)(?:\/|$)|(?:bin|Scripts)\/(?:[^.]*$|activate|python|pip|.*-script\.py))/;

/** Tells the paths that lie in a folder that a tool made. Such a folder may have any name. */
export function madeByTools(
  paths: readonly string[],
  isSource: (path: string) => boolean,
): (path: string) => boolean {
  const marked = [
    ...new Set(
      paths.flatMap((path) => {
        const mark = MARK.exec(path);
        return mark ? path.slice(0, mark.index) || "." : [];
      }),
    ),
    // CMake can build among the sources.
  ].filter((folder) => !paths.includes(join(folder, "CMakeLists.txt")));
  const outputs = paths.flatMap((path) =>
    OUTPUTS.flatMap(([file, names]) =>
      file.test(path) ? names.map((name) => join(dirname(path), name)) : [],
    ),
  );
  const isIn = (folders: readonly string[], path: string): boolean =>
    folders.some((folder) => isInside(folder, path));
  const whole = [...marked, ...outputs];
  if (paths.some((path) => isSource(path) && !isIn(whole, path))) return (path) => isIn(whole, path);
  // The work itself lies in such a folder.
  return (path) => marked.some((folder) => ENVIRONMENT.test(relative(folder, path)));
}
