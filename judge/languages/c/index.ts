// This defines C and C++, as gcc and clang build them.
import { NATIVE_LANE } from "../../program/abilities/native-lane.ts";
import { BINARY } from "../../program/abilities/packaging.ts";
import type { Language } from "../../program/language.ts";
import { CPP_SIGNS } from "../../program/projects/conventions.ts";
import { withCppFallback } from "./cpp-fallback.ts";
import { cppDriver, explainInDriver } from "./driver/driver.ts";
import { COMPUTED_INCLUDE, cppSupplies, cSupplies, includedIn } from "./includes.ts";
import { LEXICON } from "./lexicon.ts";
import { PRECOMPILER } from "./precompiled.ts";
import { C_PRINTING, CPP_PRINTING } from "./printing.ts";
import { cPlanner } from "./project.ts";
import { SANITIZERS } from "./sanitizers.ts";
import { adviceOnHeader, INCLUDE_PATH } from "./search-path.ts";
import { C_EXAMPLE, CPP_EXAMPLE, cppStarter, cppStub, cStarter } from "./starters.ts";

const FOR_WINDOWS = /%I64|<(windows|conio|intrin|io)\.h>|stdafx|__int64|\b\w+_s\(/;
/** LeetCode builds a function as C++23. This is the name that clang knew before its version 17. */
const FUNCTION_STANDARD = "-std=gnu++2b";

const C_FAMILY = {
  run: ["{build}/main"],
  onlineJudge: { flag: "-DONLINE_JUDGE", after: /(^|[/-])(g?cc|[gc]\+\+|clang(\+\+)?)(-[\d.]+)?$/ },
  keepsDefaults: true,
  comment: "//",
  lexicon: LEXICON,
  imports: includedIn,
  computesImports: COMPUTED_INCLUDE,
  searchPath: INCLUDE_PATH,
  adviceOnMissing: adviceOnHeader,
  listsReads: "for the build",
  planner: cPlanner,
  conventions: {
    buildFile: /^(cmakelists\.txt|meson\.build|.*\.(cbp|vcxproj|dev|pro))$/i,
    testLibrary:
      /^[ \t]*#\s*include\s*["<](?:.*\/)?(?:gtest|catch\w*|doctest|unity|check|criterion|cmocka)\.h/m,
    madeByTool: /\/CMakeCache\.txt$/,
  },
  linksAllSources: true,
  outOfMemory: /std::bad_alloc/,
  hasArraysOnStack: true,
  crash: /(?<=what\(\): +)\S.*|Assertion .* failed/,
  lane: NATIVE_LANE,
  sanitizers: SANITIZERS,
  bundler: async () => (await import("./one-file.ts")).oneFileOfC,
  debugger: async () => (await import("./debugger.ts")).gdb,
  profiler: async () => (await import("./profiler.ts")).profileC,
  portability: {
    ofCompileError: (message) =>
      FOR_WINDOWS.test(message) ? "It is written for a compiler on Windows." : undefined,
    ofSource: (source) =>
      FOR_WINDOWS.test(source) ? "It is written for Windows, where printf and long differ." : undefined,
    ofNoCrash: "A bad memory access need not crash, and memory that is never touched does not count here.",
  },
} satisfies Partial<Language>;

export const C: Language = {
  ...C_FAMILY,
  id: "c",
  name: "C",
  extensions: [".c"],
  conventions: {
    ...C_FAMILY.conventions,
    telltale: {
      sign: /^[ \t]*#[ \t]*include\b|\b(?:scanf|printf) *\(|^(?:int|void|long|double|char|bool)[ *]+\w[\w *]*\(/m,
      rank: 7,
    },
  },
  rank: 2,
  build: ["gcc", "{flags}", "-I{folder}", "-o", "{build}/main", "{sources}", "-lm"],
  flags: ["-O2", "-std=gnu17", "-pthread"],
  install: "apt install gcc",
  mainWithoutStatus: /\bvoid\s+main\s*\(/,
  selfTest: "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }",
  supplies: cSupplies,
  printing: C_PRINTING,
  starter: cStarter,
  example: C_EXAMPLE,
  // Unless it is inlined, C99 leaves an `inline` function undefined.
  instrumenter: async () => (await import("./coverage/instrumenter.ts")).instrumenterWith(["-fgnu89-inline"]),
  mutator: async () => (await import("./mutation/mutator.ts")).C_MUTATOR,
  packaging: {
    needsNoScripts: true,
    scripts: ({ sources }) => ({ build: `cc -O2 -o main ${sources} -lm`, run: BINARY }),
  },
};

export const CPP: Language = {
  ...C_FAMILY,
  id: "cpp",
  name: "C++",
  conventions: {
    ...C_FAMILY.conventions,
    telltale: {
      sign: new RegExp(String.raw`${CPP_SIGNS.source}|\bcout *<<|\bcin *>>|\bvector<\w|\bpublic:`),
      rank: 6,
      includes: ".c",
    },
  },
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
  rank: 3,
  build: ["g++", "{flags}", "-I{folder}", "-o", "{build}/main", "{sources}"],
  flags: ["-O2", "-std=gnu++20", "-pthread"],
  // A standard that the user names holds for functions too.
  configure: (_, { build, flags }) =>
    /-std\b/.test(String([build, flags])) ? { fallback: withCppFallback } : {},
  install: "apt install g++",
  selfTest: "#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }",
  fallback: (...given) => withCppFallback(...given, FUNCTION_STANDARD),
  supplies: cppSupplies,
  precompiler: PRECOMPILER,
  printing: CPP_PRINTING,
  starter: cppStarter,
  example: CPP_EXAMPLE,
  driver: { stub: cppStub, sources: cppDriver, explain: explainInDriver },
  starterReader: async () => (await import("./driver/starter-code.ts")).CPP_STARTERS,
  instrumenter: async () => (await import("./coverage/instrumenter.ts")).instrumenterWith([]),
  mutator: async () => (await import("./mutation/mutator.ts")).CPP_MUTATOR,
  packaging: {
    needsNoScripts: true,
    scripts: ({ sources }) => ({ build: `c++ -O2 -std=gnu++20 -o main ${sources}`, run: BINARY }),
  },
};
