// ICPC and Polygon packages need to know these things of a language.
import type { BuildServices } from "../program.ts";
import type { BundleRequest } from "./one-file.ts";

/** These are a program's files as words for a shell, relative to its folder. */
export interface ScriptWords {
  readonly main: string;
  readonly sources: string;
  readonly className: string;
}

/** This is a program as one script that needs no build. */
export interface ExportedScript {
  readonly main: string;
  readonly code: string;
  readonly warnings?: readonly string[];
}

/**
 * A Polygon package tells the sources of a language with a `shebang` only by their type, so an import adds the line.
 */
export interface ShebangMarking {
  /** This matches Polygon's names for the language. */
  readonly types: RegExp;
  /** Gives the source its #! line. */
  readonly mark: (source: Buffer) => Buffer;
}

export interface Packaging {
  /** An ICPC package calls the language this, where that is not its id. */
  readonly code?: string;
  /** The format wants a lone source to end in this, where the judge knows more endings. */
  readonly extension?: string;
  /** The format builds and runs a validator in it without scripts. */
  readonly needsNoScripts?: boolean;
  /** A program of several files starts at `main`, and a validator also needs the empty `marker`. */
  readonly module?: { readonly main: string; readonly marker: string };
  /** Gives the commands of a validator's build and run scripts. $here is its folder. */
  readonly scripts?: (words: ScriptWords) => { readonly build?: string; readonly run: string };
  /** Turns a program into JavaScript. Every program in the language is then exported as that script. */
  readonly asScript?: (services: BuildServices, subject: BundleRequest) => Promise<ExportedScript>;
  /**
   * Says why the judge cannot run this source, though it has the language's ending. `type` is the package's name for
   * its language.
   */
  readonly obstacle?: (source: {
    readonly path: string;
    readonly text: string;
    readonly type?: string;
  }) => string | undefined;
  readonly marking?: ShebangMarking;
  /** A Polygon grader imports a solution by this name. */
  readonly nameForGrader?: string;
}

/** In `scripts`, this stands for the program that a compiler has made. */
export const BINARY = '"$here"/main';

/** These say why a package's submission may get another verdict here. Each gives a sentence, or nothing. */
export interface Portability {
  /** Explains a CE, from the compiler's message. */
  readonly ofCompileError?: (message: string) => string | undefined;
  /** This explains a TLE. */
  readonly ofTimeOut?: string;
  /** Explains a crash, from the failure's message. */
  readonly ofCrash?: (message: string) => string | undefined;
  /** Explains any other failure, from the text of the main source. */
  readonly ofSource?: (source: string) => string | undefined;
  /** This explains a submission that should crash, and passes. */
  readonly ofNoCrash?: string;
}
