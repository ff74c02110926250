// A project is a folder as its author keeps it: one program among tests, drafts and the files of build tools.
import { dirname, relative } from "node:path";
import { least } from "../../core/collections.ts";
import { factsOf, isAskedFor } from "../entry.ts";
import type { Language } from "../language.ts";
import { sideFileSigns } from "./conventions.ts";

export interface Project {
  readonly language: Language;
  readonly main: string;
  /** These are its sources, headers and build files, by their paths. */
  readonly texts: ReadonlyMap<string, string>;
}

/** A plan is one way to build a project. */
export interface Plan {
  /** The compiler is given these sources beside the main one. */
  readonly units: readonly string[];
  /** The compiler must not even find these files. */
  readonly hidden?: readonly string[];
  /** This takes the place of the language's own command. */
  readonly build?: readonly string[];
  /** This is the text of a script that is run in place of the main source, from beside it. */
  readonly launcher?: string;
  /** If no plan works, the author is shown this one's error. */
  readonly isLikeliest?: boolean;
}

/** A planner holds what a language knows of projects. */
export interface Planner {
  /** Lists the other sources that the main one needs. */
  readonly uses: (project: Project) => string[];
  /** Lists the plans, which are tried in order. */
  readonly plans: (project: Project) => Plan[] | Promise<Plan[]>;
}

/** Says whether a source has more signs than the main one of being a test, a draft or a tool's. */
export function isFurtherAside(path: string, { main, language }: Project): boolean {
  return sideFileSigns(path, [language]) > sideFileSigns(main, [language]);
}

/** Of files that could each serve `from`, gives those that it most probably means. */
export function nearest(files: readonly string[], from: string, language: Language): string[] {
  const stepsTo = (file: string): number =>
    relative(dirname(from), dirname(file)).split("/").filter(Boolean).length;
  return least(
    least(files, (file) => sideFileSigns(file, [language])),
    stepsTo,
  );
}

/** Lists the main source, and all that is reached from it. */
export function reached(
  main: string,
  next: (file: string, found: ReadonlySet<string>) => string[],
): string[] {
  const found = new Set([main]);
  for (const file of found) for (const other of next(file, found)) found.add(other);
  return [...found];
}

/** Lists the project's other sources with these endings. */
export function othersOf({ main, texts, language }: Project, endings = language.extensions): string[] {
  return [...texts.keys()].filter((path) => path !== main && endings.some((ending) => path.endsWith(ending)));
}

/** Lists the other sources that the main one names, and those that these name. */
export function askedFor(project: Project): string[] {
  const { main, texts, language } = project;
  const others = [...texts.keys()];
  return reached(main, (file) => {
    const facts = [factsOf(file, texts.get(file) ?? "", [language])];
    return others.filter((other) => isAskedFor(other, facts));
  }).slice(1);
}
