// The judge asks these things of a language. Each folder of languages/ answers for one.
import { extname } from "node:path";
import type { Hashing } from "../exec/chance.ts";
import type { NamedFiles } from "../problem/rules.ts";
import type { LanguageSettings } from "../problem/settings.ts";
import type { Lexicon } from "../similarity/lexicon.ts";
import type { Printing } from "../verdict/printing.ts";
import type {
  Fallback,
  Gather,
  Make,
  Precompiler,
  SearchPath,
  Supplies,
  Typecheck,
} from "./abilities/building.ts";
import type { StartDebugger } from "./abilities/debugger.ts";
import type { Driver } from "./abilities/driver.ts";
import type { Instrumenter } from "./abilities/instrumenter.ts";
import type { FastLane } from "./abilities/lane.ts";
import type { Locator } from "./abilities/locating.ts";
import type { Mutator } from "./abilities/mutator.ts";
import type { Bundler } from "./abilities/one-file.ts";
import type { Packaging, Portability } from "./abilities/packaging.ts";
import type { Profiler } from "./abilities/profiler.ts";
import type { Pipes, Rerun } from "./abilities/running.ts";
import type { Sanitizers } from "./abilities/sanitizers.ts";
import type { StarterReader } from "./abilities/starter-code.ts";
import type { Conventions } from "./projects/conventions.ts";
import type { Planner } from "./projects/project.ts";
import type { CrashReader } from "./symptoms.ts";

/** Heavy parts are loaded only by a command that uses them. */
type Lazy<T> = () => Promise<T>;

/** In a command, this stands for the Node that the judge itself runs on. */
export const THIS_NODE = "{node}";

interface Naming {
  /** This names the language in judge.yaml, on the command line and in JSON. */
  readonly id: string;
  /** Messages use this name. */
  readonly name: string;
  /** Its sources have these endings. A new file gets the first. */
  readonly extensions: readonly string[];
  /** Languages of one family can take each other's sources, as two runtimes of one language do. */
  readonly family?: string;
  /** It takes a file from the rest of its family only where the first line matches this. */
  readonly shebang?: RegExp;
  /** This is its place wherever languages are listed. Those without one come last, by id. */
  readonly rank?: number;
  /** A new problem's solution is in it, unless the user says otherwise. */
  readonly isDefault?: boolean;
}

/** docs/reference/languages.md explains the {placeholders} in these commands. */
interface Commands {
  /** This compiles or checks the sources. A language without it is run from copies of them. */
  readonly build?: readonly string[];
  /** These stand for {flags} in the commands, so judge.yaml can change them alone. */
  readonly flags?: readonly string[];
  readonly run: readonly string[];
  /** Its builds and runs get these variables. */
  readonly env?: Readonly<Record<string, string>>;
  /** Gives more {placeholders} for `run` and `env`, which follow from the memory limit. */
  readonly placeholders?: (memoryMiB: number) => Readonly<Record<string, string | number>>;
  /** The time limit of its programs is multiplied by this. */
  readonly timeMultiplier?: number;
  /**
   * The flag tells a solution that it is judged. It follows the program that `after` matches, in the user's own
   * commands too.
   */
  readonly onlineJudge?: { readonly flag: string; readonly after: RegExp };
  /**
   * Settings in judge.yaml with both `extensions` and `run` replace a language whole, so a user's own definition still
   * wins once the judge knows that language. With this, they only change those keys.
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
  /** This command installs its toolchain on Debian or Ubuntu. The message for a missing one shows it. */
  readonly install?: string;
  /** This program prints the line that it reads. `doctor` runs it, and `compare` takes from it the cost of starting. */
  readonly selfTest?: string;
  /** It needs these programs beside the first word of each command. */
  readonly programs?: readonly string[];
  /** Its commands are scripts, which call one of these programs. */
  readonly needsOneOf?: readonly string[];
  /** Its scripts may also call the language of this ending, or any, where that is installed. */
  readonly uses?: `.${string}` | "any";
  /** This says, by a program's name, how to find what is really run, as behind a version manager. */
  readonly locate?: Readonly<Record<string, Locator>>;
  /** Jobs, the cache and workers know its programs by this name. By default it is the id. */
  readonly toolchain?: string;
  /** This is a second toolchain. Where the first is missing, these members take the place of the language's own. */
  readonly alternative?: Partial<Language> & { readonly toolchain: string };
  /** Its programs also need to see these folders in the sandbox. */
  readonly reads?: readonly string[];
  /** Fits a command that another machine wrote to the runtime of this one. */
  readonly adaptCommand?: (command: readonly string[]) => readonly string[];
}

/** These tell the judge what it can learn from the text of a source. */
interface Syntax {
  /**
   * This starts a comment of one line. A bundle is marked as the judge's in such a comment, or else in a file beside
   * it.
   */
  readonly comment?: "//" | "#";
  /** `grade --similar` cuts a source into tokens by this. Without it, it goes by what many languages have. */
  readonly lexicon?: Lexicon;
  /** This matches where a program starts, if that is not `main(` after one of the usual keywords. */
  readonly mainFunction?: Pick<RegExp, "test">;
  /** This matches a main function that returns nothing, so that the exit status is whatever happens to be left. */
  readonly mainWithoutStatus?: RegExp;
  /**
   * Lists the local files that a source may be asking for, relative to its folder. Without it, every helper is taken.
   */
  readonly imports?: (source: string) => string[];
  /** An import must have the case of its file's name, on every system. */
  readonly mindsCase?: boolean;
  /** An import may leave out the ending of its file. */
  readonly impliesEnding?: boolean;
  /** This matches a source whose imports may be looked for in any folder. */
  readonly computesPath?: RegExp;
  /** This matches a source that may import a file which `imports` does not list. */
  readonly computesImports?: RegExp;
  /** Its settings can name folders in which imports are looked for. */
  readonly searchPath?: SearchPath;
  /**
   * Says how to supply the import that this error misses, if it misses one. `foldersWith` gives the workspace's folders
   * in which a name leads to a file.
   */
  readonly adviceOnMissing?: (
    error: string,
    language: Language,
    foldersWith?: (name: string) => string[],
  ) => string | undefined;
  /** Gives the name that a source's file must have, and the class that is run, where the compiler goes by names. */
  readonly names?: (source: string, path: string) => { readonly file?: string; readonly className?: string };
}

/** Without any of these, a build is one run of `build` on copies of the sources. */
interface Building {
  /** This takes over the whole build from `compile`, which it may call itself. */
  readonly make?: Make;
  /** A `make` that finds the sources in its own way lists them with this. */
  readonly gather?: Gather;
  /** This tries a build again in other ways, as under another standard. */
  readonly fallback?: Fallback;
  /** Gives the flags, files and variables that a build needs, from the texts of the program's sources. */
  readonly supplies?: (texts: readonly string[], language: Language) => Supplies;
  /**
   * The build writes a list of the files that it read (listed-reads.ts), and is not cached without one. A change to
   * those files outdates the build or, "for the runs", its runs too.
   */
  readonly listsReads?: "for the build" | "for the runs";
  /** This compiles once what many builds of one source share, such as a large header. */
  readonly precompiler?: Precompiler;
  /** This chooses what to build of a hand-in that is a project. */
  readonly planner?: Planner;
  /** These tell a project's work from its tests, its build files and what its tools have made. */
  readonly conventions?: Conventions;
  /** It never looks at a file that nothing imports, so any folder is built as a project is. */
  readonly plansEveryFolder?: boolean;
  /** The linker finds where a folder starts, whichever of its sources is named. */
  readonly linksAllSources?: boolean;
  /** This checks a program's types, for --typecheck. */
  readonly typecheck?: Lazy<Typecheck>;
}

/** These say how it runs, and how it shows what went wrong. The patterns are looked for in stderr. */
interface Running {
  /** This command starts the runtime with its own settings. A solution gets `run` only where `rerun` says so. */
  readonly plainRun?: readonly string[];
  /** This runs a case again with another command, where the first may have failed only for want of room. */
  readonly rerun?: Rerun;
  /** Its stdin and stdout must be pipes, and not files. */
  readonly pipes?: Pipes;
  /** This says what the order of its hash tables depends on, so that the judge can repeat a run. */
  readonly hashing?: Hashing;
  /** This matches the runtime's message when it runs out of memory, which is then MLE and not RE. */
  readonly outOfMemory?: RegExp;
  /** The runtime aborts when its heap is full, so its message counts only with a signal and a high peak. */
  readonly abortsWhenFull?: boolean;
  /** This matches the runtime's message when its stack is full. */
  readonly stackOverflow?: RegExp;
  /** A local array lies on the stack, so that can fill with no recursion. */
  readonly hasArraysOnStack?: boolean;
  /** This matches the line that says why a program crashed. The last match counts. */
  readonly crash?: RegExp;
  /** This matches that line where a module was not found. */
  readonly missingModule?: RegExp;
  /** Where a build passes without its imports, this matches the message of a run that then lacks one, or a part of one. */
  readonly missingImport?: RegExp;
  /**
   * This is how the runtime ends on an error that nothing catches. A checker's protocol may give that status a
   * meaning, and only the sign, at the start of a line, then tells its crash from its verdict.
   */
  readonly uncaught?: { readonly status: number; readonly sign: RegExp };
  /** This matches stderr where a read past the end of the input has ended the program. */
  readonly endOfInput?: RegExp;
  /** This reads a crash where the patterns are not enough. */
  readonly crashReader?: CrashReader;
  /** These hints explain a wrong answer that comes from how the language prints a value. */
  readonly printing?: Printing;
}

/** A command that needs one of these says which languages have it. */
interface Abilities {
  /** Gives a program that solves nothing yet, for `judge new`. */
  readonly starter?: (files: NamedFiles) => string;
  /** judge.yaml may name the user's own starting file here, from the workspace's root. */
  readonly template?: string;
  /** This program adds up a list, after its length. It solves the example problem of `judge new`. */
  readonly example?: string;
  /** This calls a solution that is only a function. */
  readonly driver?: Driver;
  /** This reads a function or a class as LeetCode shows it, for `judge new --signature`. */
  readonly starterReader?: Lazy<StarterReader>;
  /** This runs many small inputs quickly in a search. Without it, each takes a process. */
  readonly lane?: FastLane;
  /** Without a lane, a search plans on so many milliseconds for each start of a slow runtime. */
  readonly startMs?: number;
  /** This builds a program with counters, by which a search finds new branches and slow inputs. */
  readonly instrumenter?: Lazy<Instrumenter>;
  /** This puts small mistakes into a solution, for `judge audit`. */
  readonly mutator?: Lazy<Mutator>;
  /** These find undefined behaviour, to explain a failure. */
  readonly sanitizers?: Sanitizers;
  /** This puts a program in one file, for `judge bundle`. Without it, only a program of one source can be bundled. */
  readonly bundler?: Lazy<Bundler>;
  /** This starts a debugger, for --inspect. */
  readonly debugger?: Lazy<StartDebugger>;
  /** This samples a run, for --profile. */
  readonly profiler?: Lazy<Profiler>;
  /** This says how ICPC and Polygon packages name and build its programs. */
  readonly packaging?: Packaging;
  /** This explains why a package's submission gets another verdict here. */
  readonly portability?: Portability;
}

/** A language needs an `id`, a `name`, `extensions` and `run`. All else is optional. */
export interface Language extends Naming, Commands, Installation, Syntax, Building, Running, Abilities {}

export function toolchainName({ id, toolchain = id }: Language): string {
  return toolchain;
}

/** Lists the language under each of its toolchains, with the preferred one first. */
export function formsOf(language: Language): Language[] {
  const { alternative } = language;
  return [language, ...(alternative ? formsOf({ ...language, alternative: undefined, ...alternative }) : [])];
}

export function isOneFamily(a: Language, b: Language): boolean {
  return (a.family ?? a.id) === (b.family ?? b.id);
}

/** Names the languages that have an ability, as in "C, C++ and Python", for a message. */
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
