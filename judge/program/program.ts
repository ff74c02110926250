import { normalize, relative } from "node:path";
import type { FileSet, FileTree } from "../core/content.ts";
import { MOST_STACK_BYTES, type BuiltTree, type Executor, type Job, type Limits } from "../core/execution.ts";
import type { Signature } from "../core/signature.ts";
import { GIB, KIB, MIB } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import type { Toolchains } from "../exec/local-job.ts";
import { stackCeiling } from "../exec/machine.ts";
import type { Workspace } from "../problem/workspace.ts";
import type { Store } from "../store/store.ts";
import { toolchainName, type Language } from "./language.ts";

/** A program is something that has been built, and can be run. */
export interface Program {
  /** This is the source's path, as messages give it. */
  readonly name: string;
  readonly language: Language;
  /** This holds what was built. `main` and `className` say where in it the program starts. */
  readonly tree: BuiltTree;
  readonly textOf: (file: string) => string;
  readonly main: string;
  /** This file is run in place of `main`, where there is a driver or a launcher. */
  readonly start?: string;
  readonly className?: string;
  /** The compiler knew its sources by their paths from this folder. */
  readonly base?: string;
  /** These are the absolute paths of all the source files that went into it. */
  readonly sources: readonly string[];
  /** Its compiler read just these files. `sources` may have more, such as a header under an #if that is off. */
  readonly reads?: readonly string[];
  /** Its runtime comes with these of the modules that it imports, if its build says so. */
  readonly standardModules?: readonly string[];
  /** Says how to supply the import that a run's error misses. */
  readonly adviceOnMissing?: (error: string) => string | undefined;
  /** The compiler was given these of them, and compiled them apart. */
  readonly units?: readonly string[];
  /** This text was built in place of its main source, where that needed `cppFallback`. */
  readonly portableSource?: string;
  readonly hostPaths?: Job["hostPaths"];
  /** This changes with its toolchain, and with whatever it reads outside its tree. */
  readonly fingerprint: string;
  /** These say why files that it may ask for are not in its tree. */
  readonly refusals?: readonly string[];
  /** It works out where its modules are while it runs. */
  readonly computesImports: boolean;
  /** Its sources have the word dev, as in dev/stdin. */
  readonly mentionsDev: boolean;
  /** Its sources have a call that loses output when the reader of a pipe lags. */
  readonly mayLoseOutput: boolean;
  /** Where its main function sets no exit status, this builds it with one that does. */
  readonly withStatus?: () => Promise<Build>;
}

export interface BuildRequest {
  /** This is a source file, or a folder of them. */
  readonly path: string;
  /** It lies in this copy of the workspace, if not in the workspace itself. */
  readonly root?: string;
  /** By default it is a solution. A tool is a validator, a checker, an interactor or a grader. */
  readonly role?: "solution" | "generator" | "tool";
  /** It is a folder that its own scripts build and run. */
  readonly scripts?: boolean;
  /** It is a folder as its author keeps it, and only what the program needs is built. */
  readonly isProject?: boolean;
  /** It is what a bundler made, and gets nothing that judge.yaml names in the workspace. */
  readonly isBundle?: boolean;
  /** This is set where it is only a function, which a driver must call. */
  readonly signature?: Signature;
  readonly typecheck?: boolean;
  /** C++ that does not build is tried again under these standards. */
  readonly cppFallback?: readonly string[];
  /** These texts stand in for its sources, by path. */
  readonly edited?: Readonly<Record<string, string>>;
  /** A failure's `log` must be whole, however long. */
  readonly wantsLog?: boolean;
  /** These flags follow the language's own. */
  readonly flags?: readonly string[];
  /** More builds of it will follow, so it is worth running its language's precompiler. */
  readonly precompiles?: boolean;
  /** In a compiled language, these steps take the place of one run of the compiler. */
  readonly steps?: BuildSteps;
}

export interface BuildRecord {
  readonly files: FileSet;
  /** The compiler read these files beside the copies of the sources, and `stamp` is their state at that time. */
  readonly reads: readonly string[];
  readonly stamp: string;
  /** It read these of the copies, if it says so. */
  readonly copiesRead?: readonly string[];
}

/** `runCompiler` runs the language's command among these files, with these words for its {sources}. */
export type BuildSteps = (
  runCompiler: (words: readonly string[], files: FileSet) => Promise<BuildRecord>,
  sources: readonly string[],
  staged: FileSet,
) => Promise<BuildRecord>;

export type Build = { readonly program: Program } | { readonly failure: Ruling; readonly log?: string };

/** A compiler writes to this folder of its working folder. */
export const OUTPUT_FOLDER = "judge-build";

export const BUILD_LIMITS: Limits = { timeMs: 60_000, memoryBytes: 2 * GIB, outputBytes: 256 * MIB };

export function fillIn(
  command: readonly string[],
  values: Readonly<Record<string, string | number>>,
): string[] {
  return command.map((word) =>
    word.replace(/\{(\w+)\}/g, (whole, name: string) =>
      String(Object.hasOwn(values, name) ? values[name] : whole),
    ),
  );
}

/** The job's limits are these, with the language's multiplier on the time. */
export function jobFor(program: Program, limits: Limits, run = program.language.run): Job {
  const { env = {}, timeMultiplier = 1 } = program.language;
  const stackBytes = Math.min(limits.memoryBytes, MOST_STACK_BYTES, stackCeiling());
  const memoryMiB = Math.ceil(limits.memoryBytes / MIB);
  const values = {
    main: program.start ?? program.main,
    class: program.className ?? "",
    memoryMiB,
    youngMiB: Math.max(1, Math.min(16, memoryMiB >> 4)),
    // A runtime must notice the end of its stack before the kernel does.
    stackKiB: Math.floor((0.95 * stackBytes) / KIB),
    ...program.language.placeholders?.(memoryMiB),
  };
  return {
    toolchain: toolchainName(program.language),
    program: program.tree,
    command: fillIn(run, values),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fillIn([value], values)[0]])),
    limits: { ...limits, timeMs: limits.timeMs * timeMultiplier },
    stackBytes,
    hostPaths: program.hostPaths,
    fingerprint: program.fingerprint,
    linksDev: program.mentionsDev,
  };
}

/** Finds the source that a compiler or a debugger means by this name. */
export function sourceCalled({ sources, base = "/" }: Program, name: string): string | undefined {
  const normal = normalize(name.replace(/^.*? (?=\/|\.\/)/, ""));
  return sources.find((path) => {
    const own = relative(base, path);
    return normal.endsWith(own) && /^$|[/ ]$/.test(normal.slice(0, -own.length));
  });
}

/** This holds what a build made, and the sources that it read. */
export interface Compiled extends Pick<
  Program,
  | "main"
  | "start"
  | "className"
  | "base"
  | "sources"
  | "reads"
  | "standardModules"
  | "adviceOnMissing"
  | "units"
  | "portableSource"
  | "hostPaths"
  | "refusals"
  | "computesImports"
> {
  readonly files: FileSet;
  readonly links?: FileTree["links"];
  readonly recipe?: BuiltTree["recipe"];
  /** These are its language's settings, with their paths counted from `base`. */
  readonly settings?: Pick<Language, "build" | "env">;
  /** These are the texts of the user's own sources. */
  readonly texts: readonly string[];
  /** This is the state of the files that its runs read outside the build. */
  readonly stamp?: string;
}

/** Its message says why a program is CE. */
export class CompileError extends Error {
  /** This is all that the compiler said, of which the message is the start. */
  readonly log: string | undefined;

  constructor(message: string, log?: string) {
    super(message);
    this.log = log;
  }
}

export interface BuildServices {
  readonly workspace: Workspace;
  readonly store: Store;
  readonly languages: readonly Language[];
  readonly toolchains: Toolchains;
  readonly execute: Executor;
  readonly sandboxed: boolean;
  readonly signal: AbortSignal;
}
