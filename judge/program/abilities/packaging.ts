// What ICPC and Polygon packages need to know of a language.
import type { BuildServices } from "../program.ts";
import type { BundleRequest } from "./one-file.ts";

/** A program's files as words for a shell, relative to its folder. */
export interface ScriptWords {
  readonly main: string;
  readonly sources: string;
  readonly className: string;
}

/** A program as one script that needs no build. */
export interface Script {
  readonly main: string;
  readonly code: string;
  readonly warnings?: readonly string[];
}

/** For a language with a `shebang`, whose sources a Polygon package tells only by their type. */
export interface Marking {
  readonly types: RegExp;
  /** Gives the source that first line. */
  readonly mark: (source: Buffer) => Buffer;
}

export interface Packaging {
  /** Its name in an ICPC package, where that is not the id. */
  readonly code?: string;
  /** What the format wants a lone source to end in, where the judge knows more endings. */
  readonly extension?: string;
  /** The format builds and runs a validator in it without scripts. */
  readonly needsNoScripts?: boolean;
  /** A program of several files starts at `main`, and a validator also needs the empty `marker`. */
  readonly module?: { readonly main: string; readonly marker: string };
  /** The commands of a validator's build and run scripts. $here is its folder. */
  readonly scripts?: (words: ScriptWords) => { readonly build?: string; readonly run: string };
  /** Every program in it is exported as this script, which is in JavaScript. */
  readonly asScript?: (services: BuildServices, subject: BundleRequest) => Promise<Script>;
  /** Why the judge cannot run this source, though it has the language's ending. `type` is the package's name for its language. */
  readonly obstacle?: (source: {
    readonly path: string;
    readonly text: string;
    readonly type?: string;
  }) => string | undefined;
  readonly marking?: Marking;
  /** The name by which a Polygon grader imports a solution. */
  readonly nameForGrader?: string;
}

/** In `scripts`, the program that a compiler has made. */
export const BINARY = '"$here"/main';

/** Why a package's submission may get another verdict here. Each gives a sentence, or nothing. */
export interface Portability {
  /** It is given the compiler's message. */
  readonly ofCompileError?: (message: string) => string | undefined;
  readonly ofTimeOut?: string;
  /** It is given the failure's message. */
  readonly ofCrash?: (message: string) => string | undefined;
  readonly ofSource?: (source: string) => string | undefined;
  /** It should crash, and passes. */
  readonly ofNoCrash?: string;
}
