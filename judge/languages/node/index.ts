// This defines TypeScript and JavaScript, which run on the judge's own Node.
import { THIS_NODE, type Language } from "../../program/language.ts";
import { buildForNode, listForNode } from "./build/build.ts";
import { forThisNode, PLAIN_RUN, RUN } from "./commands.ts";
import { CRASH_READER } from "./crashes.ts";
import { LANE } from "./lane/lane.ts";
import { LEXICON } from "./lexicon.ts";
import { PIPES } from "./pipes.ts";
import { NODE_PRINTING } from "./printing.ts";
import { retryWithMoreRoom } from "./rerun.ts";
import {
  JAVASCRIPT_EXAMPLE,
  javaScriptStub,
  nodeStarter,
  TYPESCRIPT_EXAMPLE,
  typeScriptStub,
} from "./starters.ts";
import { JAVASCRIPT_TELLTALE, TYPESCRIPT_TELLTALE } from "./telltales.ts";

const NODE = {
  family: "node",
  run: RUN,
  plainRun: PLAIN_RUN,
  rerun: retryWithMoreRoom,
  keepsDefaults: true,
  configure: (_, { run }) => (run ? { plainRun: undefined } : {}),
  programs: [THIS_NODE],
  adaptCommand: forThisNode,
  selfTest: 'console.log(require("fs").readFileSync(0, "utf8").trim());',
  comment: "//",
  lexicon: LEXICON,
  impliesEnding: true,
  make: buildForNode,
  gather: listForNode,
  conventions: {
    buildFile: /^package\.json$/i,
    toolFile: /^([gG]ulp|[gG]runt)file\.js$|\.(config|conf|setup)\.[cm]?[jt]s$/,
    testLibrary: /["'](?:node:test|vitest|mocha|@jest\/globals)["']/,
    outputs: [[/^tsconfig\.json$/, ["build", "dist"]]],
    madeByTool: /\/block-navigation\.js$/,
  },
  pipes: PIPES,
  outOfMemory: /JavaScript heap out of memory|Fatal (JavaScript|process) out of memory|Fatal javascript OOM/i,
  abortsWhenFull: true,
  stackOverflow: /Maximum call stack size exceeded/,
  missingModule: /Cannot find module/,
  uncaught: { status: 1, sign: /^Node\.js v\d/ },
  crashReader: CRASH_READER,
  printing: NODE_PRINTING,
  lane: LANE,
  instrumenter: async () => (await import("./coverage/instrumenter.ts")).instrument,
  mutator: async () => (await import("./mutator.ts")).MUTATOR,
  bundler: async () => (await import("./one-file/one-file.ts")).oneFileOfNode,
  debugger: async () => (await import("./debugger.ts")).inspector,
  profiler: async () => (await import("./profiler.ts")).profileNode,
  packaging: { asScript: async (...given) => (await import("./one-file/script.ts")).asScript(...given) },
} satisfies Partial<Language>;

export const TYPESCRIPT: Language = {
  ...NODE,
  id: "typescript",
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  conventions: { ...NODE.conventions, telltale: TYPESCRIPT_TELLTALE },
  rank: 0,
  isDefault: true,
  typecheck: async () => (await import("./typecheck.ts")).checkTypes,
  starter: (files) => nodeStarter(true, files),
  example: TYPESCRIPT_EXAMPLE,
  driver: { stub: typeScriptStub },
};

export const JAVASCRIPT: Language = {
  ...NODE,
  id: "javascript",
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  conventions: { ...NODE.conventions, telltale: JAVASCRIPT_TELLTALE },
  rank: 1,
  starter: (files) => nodeStarter(false, files),
  example: JAVASCRIPT_EXAMPLE,
  driver: { stub: javaScriptStub },
  starterReader: async () => (await import("./starter-code.ts")).JAVASCRIPT_STARTERS,
  packaging: {
    ...NODE.packaging,
    extension: ".js",
    scripts: ({ main }) => ({ run: `node "$here"/${main}` }),
  },
};
