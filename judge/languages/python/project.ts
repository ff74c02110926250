// This decides which sources of a Python project must compile, and how it starts where `python3 file` would not find
// its modules.
import { basename, dirname, join, relative } from "node:path";
import { maxOf } from "../../core/collections.ts";
import { othersOf, reached, type Planner, type Project } from "../../program/projects/project.ts";
import { pathPrefixes, stemOf } from "../../store/paths.ts";

const RELATIVE_IMPORT = /^from\s+(\.+)/gm;
const ABSOLUTE_IMPORT = /^[ \t]*(?:from|import)\s+(\w+)/gm;

/** Lists the folder of a file, and then each one above. */
function foldersAbove(file: string): string[] {
  return [...new Set([...pathPrefixes(dirname(file)).toReversed(), "."])];
}

/** With `surely`, it follows only the imports that stand under no condition. */
function imported({ main, texts, language }: Project, surely: boolean): string[] {
  return reached(main, (file) => {
    const text = texts.get(file) ?? "";
    const names = language.imports?.(surely ? text.replace(/^[ \t].*|:.*/gm, "") : text) ?? [];
    const folders = [dirname(file), ...foldersAbove(main)];
    return names.flatMap(
      (name) => folders.map((folder) => join(folder, name)).find((path) => texts.has(path)) ?? [],
    );
  }).slice(1);
}

/** An editor, or an install, puts the project's top or its src on the path. This gives where such modules lie. */
function moreRoots(project: Project): string[] {
  const { main, texts } = project;
  const sources = othersOf(project);
  const folders = [...new Set(foldersAbove(main).flatMap((folder) => [folder, join(folder, "src")]))];
  const roots = [main, ...imported(project, false)]
    .flatMap((file) => Array.from((texts.get(file) ?? "").matchAll(ABSOLUTE_IMPORT), ([, name]) => name))
    .flatMap((name) => {
      const holds = (folder: string): boolean =>
        sources.some(
          (path) => path === join(folder, `${name}.py`) || path.startsWith(`${join(folder, name)}/`),
        );
      return folders.find(holds) ?? [];
    });
  return [...new Set(roots)].filter((root) => root !== dirname(main));
}

/** Gives a script that adds those folders to the path, and starts a module of a package as `python3 -m` does. */
function launcherOf(project: Project): string | undefined {
  const { main, texts } = project;
  const roots = moreRoots(project).map((root) => relative(dirname(main), root));
  const dots = maxOf([...(texts.get(main) ?? "").matchAll(RELATIVE_IMPORT)], ([, found]) => found.length);
  if (roots.length === 0 && dots === 0) return undefined;
  const packages = foldersAbove(main).findIndex((folder) => !texts.has(join(folder, "__init__.py")));
  // A module that has its package's name would hide that package.
  const isModule = dots > 0 || stemOf(main) === basename(dirname(main));
  const depth = isModule ? Math.max(dots, packages, 1) : 0;
  return `import os, sys
here = os.path.abspath(sys.path[0])
__file__ = sys.argv[0] = os.path.join(here, ${JSON.stringify(basename(main))})
sys.path += [os.path.normpath(os.path.join(here, root)) for root in ${JSON.stringify(roots)}]
if ${depth}:
    __package__ = ".".join(here.split("/")[-${depth}:])
    sys.path.insert(0, here.rsplit("/", ${depth})[0])
del os, sys, here
exec(compile(open(__file__, "rb").read(), __file__, "exec"))
`;
}

export const pythonPlanner: Planner = {
  uses: (project) => imported(project, false),
  plans: (project) =>
    [false, true].map((surely) => ({
      units: imported(project, surely),
      launcher: launcherOf(project),
      isLikeliest: surely,
    })),
};
