// A mutator puts small mistakes into a language's sources, for an audit.
import { basename, extname } from "node:path";
import type { Mutation } from "../../mutation/operators.ts";
import { readText } from "../../store/files.ts";
import { HEADERS } from "../confinement.ts";
import type { BuildServices, Program } from "../program.ts";

/** A schema is one source that holds many mutants. */
export interface MutantSchema {
  readonly text: string;
  /** This holds, for each of its lines, the numbers of the mutants that a complaint there may be about. */
  readonly blame: readonly (readonly number[] | undefined)[];
}

/** This builds many mutants as one program, in which a variable of the environment switches one on. */
export interface Schemata {
  /** This variable holds the number of the mutant that is on. */
  readonly variable: string;
  /** Makes the schema of one source. The mutations are by their numbers, and each has a site. */
  readonly of: (
    source: string,
    mutations: ReadonlyMap<number, Mutation & Required<Pick<Mutation, "site">>>,
  ) => MutantSchema;
  /** This captures each file and line that the compiler complains of. */
  readonly complaint: RegExp;
}

export interface Mutator {
  /** Lists the files of a program that hold its code. */
  readonly sourcesOf: (program: Program) => readonly string[];
  /** Lists the mistakes that can be put into one of those files. `sources` are the texts of all of them. */
  readonly mutations: (
    path: string,
    source: string,
    sources: readonly string[],
    services: BuildServices,
  ) => Mutation[] | Promise<Mutation[]>;
  /** An audit tries at most this many mutants of a solution. */
  readonly most: number;
  /** At most this many of them get a build of their own. */
  readonly mostBuilds: number;
  /** A program is run from its sources, so a mutant needs no build. */
  readonly swapsSource?: boolean;
  /** This builds together the mutations that have a site. */
  readonly schemata?: Schemata;
}

/** Lists the sources that a program really imports, since the folder of a script may hold others. */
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
