// The steps that a language may add to a build, or take over.
import type { Job } from "../../core/execution.ts";
import type { ReadGuard } from "../confinement.ts";
import type { Entry } from "../entry.ts";
import type { BuildRequest, BuildServices, Compiled, Program } from "../program.ts";

/** Takes the place of `compile`, and throws a `CompileError` as that does. */
export type Make = (
  request: BuildRequest,
  entry: Entry,
  guard: ReadGuard | undefined,
  services: BuildServices,
) => Promise<Compiled>;

/** Decides which attempts are made at a build, as under another standard. */
export type Fallback = (
  request: BuildRequest,
  entry: Entry,
  attempt: (request: BuildRequest) => Promise<Compiled>,
) => Promise<Compiled>;

/** What a build gets beside the program's own files. */
export interface Supplies {
  /** They follow the compiler's name. */
  readonly flags?: readonly string[];
  readonly files?: Readonly<Record<string, string>>;
  readonly env?: Readonly<Record<string, string>>;
}

/** Work that many builds share. A build makes the same bytes with it as without. */
export interface Precompiled {
  readonly folder: string;
  /** They follow the build's command. */
  readonly flags: readonly string[];
  /** The files that went into it, which a compiler that uses it does not list. */
  readonly reads: readonly string[];
}

/** A build of one source, for which something might be precompiled. */
export interface LoneBuild {
  readonly command: readonly string[];
  readonly source: string;
  /** The names of all the files that the compiler gets. */
  readonly staged: readonly string[];
  /** Gives the job that compiles other files with the same command. */
  readonly jobFor: (words: readonly string[], files: Job["files"]) => Job;
}

export interface Precompiler {
  /** What it compiles, for a line of progress. */
  readonly subject: string;
  /** Undefined where none fits, or where there is none yet and `makes` is false. */
  readonly find: (
    services: BuildServices,
    build: LoneBuild,
    makes: boolean,
  ) => Promise<Precompiled | undefined>;
}

/** Throws the program's type errors as a `CompileError`. */
export type Typecheck = (program: Program, main: string, services: BuildServices) => Promise<void>;
