// Puts small mistakes into a language's sources, for an audit.
import { basename, extname } from "node:path";
import type { Mutation } from "../../mutation/operators.ts";
import { readText } from "../../store/files.ts";
import { HEADERS } from "../confinement.ts";
import type { BuildServices, Program } from "../program.ts";

/** One source that holds many mutants. */
export interface Schema {
  readonly text: string;
  /** For each of its lines, the numbers of the mutants that a complaint there may be about. */
  readonly blame: readonly (readonly number[] | undefined)[];
}

/** Builds many mutants as one program, in which a variable of the environment switches one on. */
export interface Schemata {
  readonly variable: string;
  /** The mutations are by their numbers, and each has a site. */
  readonly of: (
    source: string,
    mutations: ReadonlyMap<number, Mutation & Required<Pick<Mutation, "site">>>,
  ) => Schema;
  /** Finds each file and line that the compiler complains of. */
  readonly complaint: RegExp;
}

export interface Mutator {
  /** The files of a program that hold its code. */
  readonly sourcesOf: (program: Program) => readonly string[];
  /** `sources` are the texts of all of those. */
  readonly mutations: (
    path: string,
    source: string,
    sources: readonly string[],
    services: BuildServices,
  ) => Mutation[] | Promise<Mutation[]>;
  readonly most: number;
  /** How many of them may have a build of their own. */
  readonly mostBuilds: number;
  /** A program is its sources, so a mutant needs no build. */
  readonly swapsSource?: boolean;
  /** For the mutations that have a site. */
  readonly schemata?: Schemata;
}

/** The folder of a script may hold sources that it never imports. */
export function importedSources({ sources, units = sources, language }: Program): readonly string[] {
  const used = new Set(units);
  for (const file of used) {
    const names = (language.imports?.(readText(file)) ?? []).map((name) => basename(name));
    for (const other of sources) if (names.includes(basename(other))) used.add(other);
  }
  return [...used].filter((file) =>
    [...language.extensions, ...HEADERS].includes(extname(file).toLowerCase()),
  );
}
