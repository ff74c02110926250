// What the judge asks of a language. Each folder of languages/ answers for one.
import { extname } from "node:path";
import type { Hashing } from "../exec/chance.ts";
import type { NamedFiles } from "../problem/rules.ts";
import type { LanguageSettings } from "../problem/settings.ts";
import type { Printing } from "../verdict/printing.ts";
import type { Fallback, Make, Precompiler, Supplies, Typecheck } from "./abilities/building.ts";
import type { StartDebugger } from "./abilities/debugger.ts";
import type { Driver } from "./abilities/driver.ts";
import type { Instrumenter } from "./abilities/instrumenter.ts";
import type { FastLane } from "./abilities/lane.ts";
import type { Mutator } from "./abilities/mutator.ts";
import type { Bundler } from "./abilities/one-file.ts";
import type { Packaging, Portability } from "./abilities/packaging.ts";
import type { Profiler } from "./abilities/profiler.ts";
import type { Pipes, Rerun } from "./abilities/running.ts";
import type { Sanitizers } from "./abilities/sanitizers.ts";
import type { Conventions } from "./projects/conventions.ts";
import type { Planner } from "./projects/project.ts";
import type { CrashReader } from "./symptoms.ts";

/** Heavy parts are loaded only by a command that uses them. */
type Lazy<T> = () => Promise<T>;

/** In a command, the Node that the judge itself runs on. */
export const THIS_NODE = "{node}";

interface Naming {
  readonly id: string;
  readonly name: string;
  readonly extensions: readonly string[];
  /** Languages of one family can take each other's sources, as two runtimes of one language do. */
  readonly family?: string;
  /** It takes a file from the rest of its family only where the first line matches this. */
  readonly shebang?: RegExp;
  /** Its place wherever languages are listed. Those without one come last, by id. */
  readonly rank?: number;
  /** A new problem's solution is in it, unless the user says otherwise. */
  readonly isDefault?: boolean;
}

/** docs/reference/languages.md explains the {placeholders} in these commands. */
interface Commands {
  readonly build?: readonly string[];
  readonly flags?: readonly string[];
  readonly run: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly timeMultiplier?: number;
  /** Tells a solution that it is judged. It follows the program that takes it, in the user's own commands too. */
  readonly onlineJudge?: { readonly flag: string; readonly after: RegExp };
  /**
   * Settings with both `extensions` and `run` define a language anew, so a user's own outlasts the judge's learning
   * it. With this, they only change those keys.
   */
  readonly keepsDefaults?: boolean;
  /** Gives what else follows from the settings in judge.yaml, which `language` already has. */
  readonly configure?: (
    language: Language,
    own: LanguageSettings,
    settingsOf: (id: string) => LanguageSettings,
  ) => Partial<Language>;
}

interface Installation {
  /** How to get the compiler. */
  readonly install?: string;
  /** A program that prints the line that it reads. It also shows the cost of starting. */
  readonly selfTest?: string;
  /** Programs that it needs beside the first word of each command. */
  readonly programs?: readonly string[];
  /** Its commands are scripts, which call one of these programs. */
  readonly needsOneOf?: readonly string[];
  /** Its scripts may also call the language of this ending, or any, where that is installed. */
  readonly uses?: `.${string}` | "any";
  /** Finds the real program behind a version manager's stand-in: what `words` print, then `below`. */
  readonly locate?: { readonly program: string; readonly words: readonly string[]; readonly below?: string };
  /** More folders that its programs need to see in the sandbox. */
  readonly reads?: readonly string[];
  /** Fits a command that another machine wrote to the runtime of this one. */
  readonly adaptCommand?: (command: readonly string[]) => readonly string[];
}

/** What can be told from the text of a source. */
interface Syntax {
  /** What starts a comment of one line. */
  readonly comment?: "//" | "#";
  /** Finds where a program starts, if that is not `main(` after one of the usual keywords. */
  readonly mainFunction?: RegExp;
  /** The local files that a source may be asking for, relative to its folder. */
  readonly imports?: (source: string) => string[];
  /** An import must have the case of its file's name, on every system. */
  readonly mindsCase?: boolean;
  /** An import may leave out the ending of its file. */
  readonly impliesEnding?: boolean;
  /** A sign that its imports may be looked for in any folder. */
  readonly computesPath?: RegExp;
  /** A sign that it may import a file which `imports` does not list. */
  readonly computesImports?: RegExp;
  /** The folders that its settings have searched for imports. */
  readonly importFolders?: (language: Language) => string[];
  /** Where the compiler goes by names: what the main source must be called, and the class that is run. */
  readonly names?: (source: string) => { readonly file?: string; readonly className?: string };
}

/** Without any of these, a build is one run of `build` on copies of the sources. */
interface Building {
  readonly make?: Make;
  readonly fallback?: Fallback;
  /** It is given the texts of the program's sources. */
  readonly supplies?: (texts: readonly string[], language: Language) => Supplies;
  /** Who needs the files that the build lists as read, without which list it is not cached. */
  readonly listsReads?: "for the build" | "for the runs";
  readonly precompiler?: Precompiler;
  /** Chooses what to build of a hand-in that is a project. */
  readonly planner?: Planner;
  readonly conventions?: Conventions;
  /** It never looks at a file that nothing imports, so any folder is built as a project is. */
  readonly plansEveryFolder?: boolean;
  /** The linker finds where a folder starts, whichever of its sources is named. */
  readonly linksAllSources?: boolean;
  readonly typecheck?: Lazy<Typecheck>;
}

/** How it runs, and how it shows what went wrong. The patterns are looked for in stderr. */
interface Running {
  /** The runtime with its own settings. A solution gets `run` only where `rerun` says so. */
  readonly plainRun?: readonly string[];
  readonly rerun?: Rerun;
  readonly pipes?: Pipes;
  readonly hashing?: Hashing;
  readonly outOfMemory?: RegExp;
  /** The runtime aborts when its heap is full, so its message counts only with a signal and a high peak. */
  readonly abortsWhenFull?: boolean;
  readonly stackOverflow?: RegExp;
  /** A local array lies on the stack, so that can fill with no recursion. */
  readonly hasArraysOnStack?: boolean;
  /** The line that says why a program crashed. */
  readonly crash?: RegExp;
  /** That line, where a module was not found. */
  readonly missingModule?: RegExp;
  /**
   * This is how the runtime ends on an error that nothing catches. A checker's protocol may give that status a
   * meaning, and only the sign, at the start of a line, then tells its crash from its verdict.
   */
  readonly uncaught?: { readonly status: number; readonly sign: RegExp };
  readonly crashReader?: CrashReader;
  readonly printing?: Printing;
}

/** A command that needs one of these says which languages have it. */
interface Abilities {
  /** A program that solves nothing yet. */
  readonly starter?: (files: NamedFiles) => string;
  /** The user's own starting file, from the workspace's root. */
  readonly template?: string;
  /** A program that adds up a list, after its length. */
  readonly example?: string;
  readonly driver?: Driver;
  readonly lane?: FastLane;
  readonly instrumenter?: Lazy<Instrumenter>;
  readonly mutator?: Lazy<Mutator>;
  readonly sanitizers?: Sanitizers;
  /** Without one, only a program of one source can be bundled. */
  readonly bundler?: Lazy<Bundler>;
  readonly debugger?: Lazy<StartDebugger>;
  readonly profiler?: Lazy<Profiler>;
  readonly packaging?: Packaging;
  readonly portability?: Portability;
}

/** It needs an `id`, a `name`, `extensions` and `run`. All else is optional. */
export interface Language extends Naming, Commands, Installation, Syntax, Building, Running, Abilities {}

export function isOneFamily(a: Language, b: Language): boolean {
  return (a.family ?? a.id) === (b.family ?? b.id);
}

/** Such as "C, C++ and Python", for a message. */
export function namesOfThoseWith(
  ability: keyof Abilities,
  languages: readonly Language[],
  joint: "and" | "or" = "and",
): string {
  const names = languages.filter((language) => language[ability]).map(({ name }) => name);
  return new Intl.ListFormat("en-GB", { type: joint === "and" ? "conjunction" : "disjunction" }).format(
    names,
  );
}

/** `firstLine` is called only where that could decide. It may give more of the file. */
export function languageOf(
  path: string,
  languages: readonly Language[],
  firstLine?: (path: string) => string,
): Language | undefined {
  if (/\.d\.[cm]?ts$/.test(path)) return undefined;
  const having = (wanted: string): Language[] =>
    languages.filter(({ extensions }) => extensions.includes(wanted));
  const exact = having(extname(path));
  const [usual, ...others] = exact.length > 0 ? exact : having(extname(path).toLowerCase());
  const isNamed = (other: Language): boolean =>
    isOneFamily(other, usual) && firstLine !== undefined && other.shebang?.test(firstLine(path)) === true;
  return others.find(isNamed) ?? usual;
}
