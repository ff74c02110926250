// This decides which sources of a Java project are compiled. It runs from the class path, so its module's declaration
// is left out.
import { basename } from "node:path";
import { groupBy, least } from "../../core/collections.ts";
import {
  isFurtherAside,
  nearest,
  othersOf,
  reached,
  type Plan,
  type Planner,
  type Project,
} from "../../program/projects/project.ts";
import { javaCode, javaNames } from "./names.ts";

interface DeclaredType {
  readonly path: string;
  readonly packageName: string;
  readonly name: string;
}

function typesIn({ texts }: Project, paths: readonly string[]): DeclaredType[] {
  return paths.flatMap((path) => {
    const { types, packageName = "" } = javaNames(texts.get(path) ?? "");
    return types.map((name) => ({ path, packageName, name }));
  });
}

const fullName = ({ packageName, name }: DeclaredType): string => `${packageName}.${name}`;

function uses(project: Project): string[] {
  const { main, texts } = project;
  const declared = groupBy(typesIn(project, [main, ...othersOf(project)]), fullName);
  return reached(main, (file, found) => {
    const text = texts.get(file) ?? "";
    const code = javaCode(text);
    const words = new Set(code.match(/[\p{L}\p{N}_$]+/gu));
    const own = javaNames(text).packageName ?? "";
    return [...declared.values()].flatMap((declarations) => {
      const [{ packageName, name }] = declarations;
      const isSeen =
        packageName === own ||
        [name, "*"].some((last) => packageName && code.includes(`${packageName}.${last}`));
      if (!words.has(name) || !isSeen || declarations.some(({ path }) => found.has(path))) return [];
      const paths = nearest(
        declarations.map(({ path }) => path),
        file,
        project.language,
      );
      return least(paths, (path) => Number(basename(path) !== `${name}.java`));
    });
  }).slice(1);
}

/**
 * Editors on Windows save in its code page, and javac refuses those bytes as UTF-8, even in a comment. Nothing in the file
 * says which page it is, but judge.yaml's flags may.
 */
function buildFor(
  { main, texts, language: { build = [] } }: Project,
  units: readonly string[],
): Plan["build"] {
  if ([main, ...units].every((path) => !texts.get(path)?.includes("\ufffd"))) return build;
  const given = build[build.indexOf("-encoding") + 1];
  return build.map((word, at) =>
    build[at - 1] !== "-encoding" ? word : given === "UTF-8" ? "ISO-8859-1" : given,
  );
}

export const javaPlanner: Planner = {
  uses,
  plans(project) {
    const { main } = project;
    const needed = uses(project);
    const taken = new Set(typesIn(project, [main, ...needed]).map(fullName));
    // A class may be loaded by its name, which no source shows as a type.
    const spare = othersOf(project).filter((path) => {
      const names = typesIn(project, [path]).map(fullName);
      return names.length > 0 && !names.some((name) => taken.has(name)) && !isFurtherAside(path, project);
    });
    return [[...needed, ...spare], needed].map((units) => ({
      units,
      build: buildFor(project, units),
      hidden: othersOf(project).filter((path) => !units.includes(path)),
      isLikeliest: units === needed,
    }));
  },
};
