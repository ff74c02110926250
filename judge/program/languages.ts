import { extname } from "node:path";
import { UsageError } from "../core/errors.ts";
import type { Settings } from "../problem/settings.ts";
import type { Printing } from "../verdict/printing.ts";
import { COMPUTED_INCLUDE, cppSupplies, cSupplies, includedIn, includeFolders } from "./c.ts";
import { javaNames } from "./java-names.ts";
import { READS_AS_RULES } from "./listed-reads.ts";
import {
  C_PRINTING,
  CPP_PRINTING,
  JAVA_PRINTING,
  NODE_PRINTING,
  PYTHON_PRINTING,
  RUST_PRINTING,
} from "./printing.ts";
import { interpreterOf, PYTHON_CHECK, PYTHON_START, importedFiles, pythonPath } from "./python.ts";

/** The cheap ways to run a program on many inputs, in search/lanes/. */
export type LaneName = "worker" | "native" | "python";

/** What a build gets beside the program's own files. */
export interface Supplies {
  /** They follow the compiler's name. */
  readonly flags?: readonly string[];
  readonly files?: Readonly<Record<string, string>>;
  readonly env?: Readonly<Record<string, string>>;
}

/** One row of the table of languages. docs/reference/languages.md explains the {placeholders} in its commands. */
export interface Language {
  readonly id: string;
  readonly name: string;
  readonly extensions: readonly string[];
  /** Built by program/node/. */
  readonly runsOnNode?: boolean;
  /** By default, a process for each input. */
  readonly lane?: LaneName;
  /** Its way to call a function, in drivers/. Node has one too. */
  readonly driver?: "cpp" | "python";
  readonly build?: readonly string[];
  readonly flags?: readonly string[];
  /** The flag for the newer standard that a function is first built under, as it is on LeetCode. */
  readonly functionStandard?: string;
  readonly run: readonly string[];
  /** The runtime with its own settings. A solution gets `run` only where this lacks stack, heap or time. */
  readonly plainRun?: readonly string[];
  /** Tells a solution that it is judged. It follows the program that takes it, in the user's own commands too. */
  readonly onlineJudge?: { readonly flag: string; readonly after: RegExp };
  /** In a source, a sign that its imports may be looked for in any folder. */
  readonly computesPath?: RegExp;
  /** In a source, a sign that it may import a file which `imports` does not list. */
  readonly computesImports?: RegExp;
  /** The folders that its settings have searched for imports. */
  readonly importFolders?: (language: Language) => string[];
  /** It is given the texts of the program's sources. */
  readonly supplies?: (texts: readonly string[], language: Language) => Supplies;
  /** What starts a comment of one line. */
  readonly comment?: "//" | "#";
  /** Who needs the files that the build lists as read, without which list it is not cached. */
  readonly listsReads?: "for the build" | "for the runs";
  readonly env?: Readonly<Record<string, string>>;
  /** More folders that its programs need to see in the sandbox. */
  readonly reads?: readonly string[];
  /** Its commands are scripts, which call one of these programs; and those of these languages, where installed. */
  readonly needsOneOf?: readonly string[];
  readonly uses?: readonly string[];
  /** Finds the real program behind a version manager's stand-in: what `words` print, then `below`. */
  readonly locate?: { readonly program: string; readonly words: readonly string[]; readonly below?: string };
  /** The local files that a source may be asking for, relative to its folder. */
  readonly imports?: (source: string) => string[];
  /** An import must have the case of its file's name, on every system. */
  readonly mindsCase?: boolean;
  /** Where the compiler goes by names: what the main source must be called, and the class that is run. */
  readonly names?: (source: string) => { readonly file?: string; readonly className?: string };
  /** `--typecheck` applies. */
  readonly typed?: boolean;
  readonly timeMultiplier?: number;
  readonly outOfMemory?: RegExp;
  /** The runtime aborts when its heap is full, so its message counts only with a signal and a high peak. */
  readonly abortsWhenFull?: boolean;
  readonly stackOverflow?: RegExp;
  /** A local array lies on the stack, so that can fill with no recursion. */
  readonly hasArraysOnStack?: boolean;
  readonly printing?: Printing;
  /** The line of stderr that says why a program crashed. */
  readonly crash?: RegExp;
  /** A program that prints the line that it reads. It also shows the cost of starting. */
  readonly selfTest?: string;
  /** The user's own starting file, from the workspace's root. */
  readonly template?: string;
  /** How to get the compiler. */
  readonly install?: string;
}

const RUST_IMPORT = /\bmod\s+(?:r#)?(\w+)\s*;|(?:\binclude\w*!\s*[([{]|\bpath\s*=)\s*(?:r#*)?"([^"]+)"/g;

// On Node 20, a hot loop that is optimised in the background is now and then several times slower. Later versions
// must not get the flag: with their Maglev compiler, it makes some nested loops ten times slower every time.
export const STEADY_FLAG = "--no-concurrent-osr";
export const STEADY_LOOPS = process.versions.node.startsWith("20.") ? [STEADY_FLAG] : [];

/** In a command, the Node that the judge itself runs on. */
export const THIS_NODE = "{node}";

export function withNodeFlags(command: readonly string[], flags: readonly string[]): string[] {
  const at = command.findIndex((word) => word === THIS_NODE || /(^|\/)node$/.test(word));
  if (at < 0) throw new UsageError(`This needs Node, and judge.yaml runs the solution with ${command[0]}.`);
  return command.toSpliced(at + 1, 0, ...flags);
}

const NODE = {
  runsOnNode: true,
  comment: "//" as const,
  lane: "worker" as const,
  plainRun: [THIS_NODE, "{flags}", "{build}/{main}"],
  run: [
    THIS_NODE,
    "--stack-size={stackKiB}",
    // V8 sizes its heap by the machine, and would let garbage grow far past the limit.
    "--max-old-space-size={memoryMiB}",
    "--max-semi-space-size={youngMiB}",
    ...STEADY_LOOPS,
    "{flags}",
    "{build}/{main}",
  ],
  outOfMemory: /JavaScript heap out of memory|Fatal (JavaScript|process) out of memory|Fatal javascript OOM/i,
  abortsWhenFull: true,
  stackOverflow: /Maximum call stack size exceeded/,
  printing: NODE_PRINTING,
  selfTest: 'console.log(require("fs").readFileSync(0, "utf8").trim());',
};

const C_FAMILY = {
  lane: "native" as const,
  run: ["{build}/main"],
  onlineJudge: { flag: "-DONLINE_JUDGE", after: /(^|[/-])(g?cc|[gc]\+\+|clang(\+\+)?)(-[\d.]+)?$/ },
  listsReads: "for the build" as const,
  comment: "//" as const,
  imports: includedIn,
  computesImports: COMPUTED_INCLUDE,
  importFolders: includeFolders,
  outOfMemory: /std::bad_alloc/,
  hasArraysOnStack: true,
  crash: /(?<=what\(\): +)\S.*|Assertion .* failed/,
};

const LANGUAGES: readonly Language[] = [
  { id: "typescript", name: "TypeScript", extensions: [".ts", ".mts", ".cts"], typed: true, ...NODE },
  { id: "javascript", name: "JavaScript", extensions: [".js", ".mjs", ".cjs"], ...NODE },
  {
    id: "c",
    name: "C",
    extensions: [".c"],
    build: ["gcc", "{flags}", "-I{folder}", "-o", "{build}/main", "{sources}", "-lm"],
    flags: ["-O2", "-std=gnu17", "-pthread"],
    selfTest: "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }",
    printing: C_PRINTING,
    install: "apt install gcc",
    supplies: cSupplies,
    ...C_FAMILY,
  },
  {
    id: "cpp",
    name: "C++",
    extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
    driver: "cpp",
    build: ["g++", "{flags}", "-I{folder}", "-o", "{build}/main", "{sources}"],
    flags: ["-O2", "-std=gnu++20", "-pthread"],
    // This is C++23, by the name that clang knew before its version 17.
    functionStandard: "-std=gnu++2b",
    selfTest: "#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }",
    printing: CPP_PRINTING,
    install: "apt install g++",
    supplies: cppSupplies,
    ...C_FAMILY,
  },
  {
    id: "python",
    name: "Python",
    extensions: [".py", ".py3"],
    lane: "python",
    driver: "python",
    build: ["python3", "-c", PYTHON_CHECK, "{sources}"],
    run: ["python3", "-B", "{flags}", "-c", PYTHON_START, "{build}/{main}"],
    locate: { program: "python3", words: ["-c", "import sys; print(sys.executable)"] },
    comment: "#",
    imports: importedFiles,
    importFolders: pythonPath,
    mindsCase: true,
    listsReads: "for the runs",
    computesPath:
      /\bsys\.path\b|\bfrom\s+sys\s+import\b.*(\bpath\b|\*)|\bimport\b.*\bsys\s+as\b|\baddsitedir\b/,
    // A path that goes through a folder and back needs that folder.
    computesImports:
      /\b(importlib|runpy|pkgutil|__path__)\b|\b__import__\((?!["'][\w.]+["']\))|\bexec\(.*\b(open|read\w*)\(|\w\/\.\.["'/]/,
    outOfMemory: /^MemoryError/m,
    stackOverflow: /^RecursionError/m,
    printing: PYTHON_PRINTING,
    crash: /^[\w.]*(Error|Exception|StopIteration)\b.*/m,
    selfTest: "import sys\nprint(sys.stdin.read().strip())",
    install: "apt install python3",
  },
  {
    id: "java",
    name: "Java",
    extensions: [".java"],
    build: [
      "javac",
      "-J-XX:+UseSerialGC",
      "-J-XX:TieredStopAtLevel=1",
      "{flags}",
      "-encoding",
      "UTF-8",
      "-sourcepath",
      "{folder}",
      "-d",
      "{build}",
      "{sources}",
    ],
    // A small start and a small young generation keep garbage from passing for live memory.
    run: [
      "java",
      "-XX:+UseSerialGC",
      "-XX:-UsePerfData",
      "-Xss{stackKiB}k",
      "-Xms8m",
      "-Xmx{memoryMiB}m",
      "-XX:MaxNewSize={youngMiB}m",
      "-Dfile.encoding=UTF-8",
      "-cp",
      "{build}",
      "{class}",
    ],
    onlineJudge: { flag: "-DONLINE_JUDGE=true", after: /(^|\/)java$/ },
    names: javaNames,
    comment: "//",
    outOfMemory: /java\.lang\.OutOfMemoryError/,
    stackOverflow: /java\.lang\.StackOverflowError/,
    printing: JAVA_PRINTING,
    crash: /(?<=^Exception in thread "[^"]*" ).*/m,
    selfTest:
      "public class Main { public static void main(String[] a) throws Exception { System.in.transferTo(System.out); } }",
    install: "apt install default-jdk",
  },
  {
    id: "rust",
    name: "Rust",
    extensions: [".rs"],
    lane: "native",
    build: [
      "rustc",
      "{flags}",
      "--crate-name",
      "main",
      `--emit=link={build}/main,dep-info={build}/${READS_AS_RULES}`,
      "{main}",
    ],
    listsReads: "for the build",
    flags: ["-O", "--edition", "2021", "-C", "strip=debuginfo"],
    run: ["{build}/main"],
    locate: { program: "rustc", words: ["--print", "sysroot"], below: "bin/rustc" },
    comment: "//",
    imports: (source) =>
      Array.from(source.matchAll(RUST_IMPORT)).flatMap(
        ([, name, path]) => path ?? [`${name}.rs`, `${name}/mod.rs`],
      ),
    // A module that is written in braces adds its name, or its #[path], to the folder of those inside it.
    computesPath: /\bmod\s+\w+\s*\{/,
    computesImports: /\bmod\s+\$|\binclude\w*!\s*[([{]\s*(?!r?#*"|\s)/,
    outOfMemory: /^memory allocation of \d+ bytes failed/m,
    stackOverflow: /has overflowed its stack/,
    hasArraysOnStack: true,
    printing: RUST_PRINTING,
    crash: /(?<=panicked at .*:\n).+|panicked at '.*'/,
    selfTest: "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
    install: "apt install rustc",
  },
];

/** The table with judge.yaml's changes. A language that it adds has first claim on its extensions. */
export function languagesWith({ languages }: Pick<Settings, "languages">): Language[] {
  const added = languages
    .filter(({ id }) => !LANGUAGES.some((known) => known.id === id))
    .map(({ id, place, row }): Language => {
      const { name = id, extensions, run } = row;
      if (extensions && run) return { ...row, id, name, extensions, run };
      const known = LANGUAGES.map((language) => language.id);
      throw new UsageError(
        `A new language needs extensions and run.\nTo change one that is known, name it: ${known.join(", ")}.`,
        place,
      );
    });
  const changed = LANGUAGES.map((known): Language => {
    const row = languages.find(({ id }) => id === known.id)?.row;
    // Only the interpreter that runs a program knows where its modules are.
    const python = interpreterOf(row?.run);
    const build = python && known.id === "python" ? known.build?.with(0, python) : known.build;
    const namesStandard = [row?.build, row?.flags].some((words) => /-std\b/.test(String(words)));
    const functionStandard = namesStandard ? undefined : known.functionStandard;
    return { ...known, build, functionStandard, ...row, plainRun: row?.run ? undefined : known.plainRun };
  });
  return [...added, ...changed];
}

export function isCFamily({ id }: Language): boolean {
  return id === "c" || id === "cpp";
}

export function languageOf(path: string, languages: readonly Language[]): Language | undefined {
  const extension = extname(path);
  const having = (wanted: string): Language | undefined =>
    languages.find(({ extensions }) => extensions.includes(wanted));
  return /\.d\.[cm]?ts$/.test(path) ? undefined : (having(extension) ?? having(extension.toLowerCase()));
}
