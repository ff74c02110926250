// Which sources of a C# project are compiled. A .csproj file is only read.
import { dirname, extname, join } from "node:path";
import { least } from "../../core/collections.ts";
import type { Make } from "../../program/abilities/building.ts";
import { compile } from "../../program/compile.ts";
import type { Entry } from "../../program/entry.ts";
import { unitsByName, usedByName } from "../../program/projects/by-name.ts";
import { othersOf, reached, type Plan, type Project } from "../../program/projects/project.ts";
import { isInside } from "../../store/paths.ts";
import { declaredIn, isProgram, mainClassOf } from "./source.ts";

export function sourcesOf({ files, main, language }: Entry): string[] {
  return files.filter((file) => file === main || language.extensions.includes(extname(file)));
}

/** The compiler reads no other file of a folder, whose bin/ may hold many megabytes. */
export const compileSources: Make = (request, entry, guard, services) =>
  compile(request, { ...entry, files: sourcesOf(entry) }, guard, services);

/** A build writes sources of its own to these, and they clash with each other and with the judge's. */
const GENERATED = /(^|\/)(obj|Properties(?=\/AssemblyInfo\.cs$))\/|(^|\/)bin\/(Debug|Release)\//;

/** The paths that the elements of this kind name in a project file, from the hand-in's top. */
function pathsIn({ texts }: Project, file: string, element: string, attribute: string): string[] {
  const text = (texts.get(file) ?? "").replace(/<!--[^]*?(-->|$)/g, "");
  const pattern = new RegExp(String.raw`<${element}\b[^<>]*\b${attribute}="([^"]+)"`, "g");
  return Array.from(text.matchAll(pattern), ([, path]) => join(dirname(file), path.replaceAll("\\", "/")));
}

/** The sources that belong to the main one's project, or to one that this refers to. */
function membersOf(project: Project): string[] {
  const projects = othersOf(project, [".csproj"]);
  const ownerOf = (path: string): string | undefined =>
    least(
      projects.filter((file) => isInside(dirname(file), path)),
      (file) => -dirname(file).length,
    ).at(0);
  const sources = othersOf(project).filter((path) => !GENERATED.test(path));
  const own = ownerOf(project.main);
  if (own === undefined) return sources.filter((path) => ownerOf(path) === undefined);
  const built = reached(own, (file) => pathsIn(project, file, "ProjectReference", "Include"));
  const [included, removed] = ["Include", "Remove"].map((attribute) =>
    built.flatMap((file) => pathsIn(project, file, "Compile", attribute)),
  );
  return sources.filter(
    (path) => included.includes(path) || (built.includes(ownerOf(path) ?? "") && !removed.includes(path)),
  );
}

export function uses(project: Project): string[] {
  return usedByName(project, membersOf(project), declaredIn);
}

/** A class that the program uses may have a Main of its own, and the compiler must then be told where to start. */
function buildFor({ main, texts, language }: Project, units: readonly string[]): Plan["build"] {
  const start = units.some((path) => isProgram(texts.get(path) ?? "")) && mainClassOf(texts.get(main) ?? "");
  return language.build?.flatMap((word) => (start && word === "{sources}" ? [`-main:${start}`, word] : word));
}

export function plans(project: Project): Plan[] {
  const members = membersOf(project);
  const { whole, used, apart } = unitsByName(project, members, declaredIn);
  // No source names these, and all may need them.
  const usings = whole.filter((path) => /^\s*global\s+using\b/m.test(project.texts.get(path) ?? ""));
  return [whole, ...[used, apart].map((units) => [...new Set([...units, ...usings])].toSorted())].map(
    (units) => ({
      units,
      build: buildFor(project, units),
      hidden: othersOf(project).filter((path) => !units.includes(path)),
    }),
  );
}
