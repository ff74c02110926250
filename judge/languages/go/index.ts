import { BINARY } from "../../program/abilities/packaging.ts";
import type { Language } from "../../program/language.ts";
import { GO_CRASHES, OUT_OF_MEMORY, STACK_OVERFLOW } from "./crashes.ts";
import { LEXICON } from "./lexicon.ts";
import { locateGo } from "./locate.ts";
import { GO_PRINTING } from "./printing.ts";
import { goPlanner } from "./project.ts";
import { GO_EXAMPLE, goStarter } from "./starters.ts";

/**
 * With more threads, the collector spends CPU time on each idle core, so a program's time would depend on the machine.
 * limits.go reads the memory limit.
 */
const RUN_ENV = { GOMAXPROCS: "1", JUDGE_MEMORY_MIB: "{memoryMiB}" };

export const GO: Language = {
  id: "go",
  name: "Go",
  extensions: [".go"],
  // Linking is quicker without the debugger's tables, and a trace does not need them.
  build: ["go", "build", "-buildvcs=false", "-ldflags=-s -w", "{flags}"],
  run: ["{build}/main"],
  env: RUN_ENV,
  make: async (...given) => (await import("./build.ts")).buildGo(...given),
  gather: async (...given) => (await import("./gather.ts")).listGoFiles(...given),
  // A user's own command is run as it is, among plain copies of the sources.
  configure: (_language, { build, env }) =>
    build ? { make: undefined, gather: undefined, planner: undefined, env } : { env: { ...RUN_ENV, ...env } },
  locate: { go: locateGo },
  comment: "//",
  lexicon: LEXICON,
  planner: goPlanner,
  conventions: {
    telltale: { sign: /^package +main\b|^func +\w+ *\(/m, rank: 4 },
    buildFile: /^go\.mod$/,
    reading: /\bfmt\.F?[sS]can/,
    printing: /\bfmt\.F?[pP]rint|\bos\.Stdout\b/,
  },
  outOfMemory: OUT_OF_MEMORY,
  stackOverflow: STACK_OVERFLOW,
  uncaught: { status: 2, sign: /^goroutine \d+ .*\]:$/m },
  crashReader: GO_CRASHES,
  printing: GO_PRINTING,
  selfTest: 'package main\n\nimport (\n\t"io"\n\t"os"\n)\n\nfunc main() { io.Copy(os.Stdout, os.Stdin) }\n',
  install: "apt install golang-go",
  starter: goStarter,
  example: GO_EXAMPLE,
  packaging: {
    scripts: ({ main, sources }) => ({
      build: `if [ -f go.mod ]; then go build -o main "./$(dirname ${main})"; else go build -o main ${sources}; fi`,
      run: BINARY,
    }),
  },
};
