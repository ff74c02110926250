// This profiles a program with V8's own profiler.
import type { Profiler as V8 } from "node:inspector";
import { SourceMap, type SourceMapPayload, type SourceMapping } from "node:module";
import { resolve } from "node:path";
import { memoised, sum, sumOf } from "../../core/collections.ts";
import { BUILD_FOLDER } from "../../core/execution.ts";
import {
  OUTSIDE_USER_CODE,
  PROFILE_FOLDER,
  type Profiler,
  type ProfileSample,
} from "../../program/abilities/profiler.ts";
import type { Program } from "../../program/program.ts";
import { treeWith } from "../../store/content.ts";
import { withNodeFlags } from "./commands.ts";
import { originsOf, WHOLE_LINE, type Origin } from "./trace.ts";

const STOPPER = ".stopper.cjs";
const PROFILE = "main.cpuprofile";
const FLAGS = [
  "--cpu-prof",
  `--cpu-prof-dir=${PROFILE_FOLDER}`,
  `--cpu-prof-name=${PROFILE}`,
  "--cpu-prof-interval=500",
];
/** Esbuild puts this before a module: its own helpers, and a getter for each export. */
const PREAMBLE = /^[^]*?\n(?=module\.exports = __toCommonJS\()|^[^]*?\n {2}mod\n\)\);\n/;

/** The profile is written only at an exit, and only the inspector can bring that about in a loop that never yields. */
function stopperAfter(timeMs: number): string {
  const stop = `setTimeout(() => {
    const session = new (require("node:inspector").Session)();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: "process.exit()" });
    session.disconnect();
  }, ${timeMs});`;
  return `const { isMainThread, Worker } = require("node:worker_threads");
if (isMainThread) new Worker(${JSON.stringify(stop)}, { eval: true, execArgv: [] }).unref();`;
}

function samplesIn(
  { nodes, samples = [], timeDeltas = [] }: V8.Profile,
  program: Program,
  root: string,
): ProfileSample[] {
  const origins = originsOf(program);
  const ownFile = memoised((url: string) => {
    const path = url.startsWith("file:") ? decodeURIComponent(url) : url;
    const [name = "", { source, map } = {} as Origin] =
      origins.find(([each]) => path.endsWith(`/${program.tree.hash}/${each}`)) ?? [];
    if (source === undefined || /(^|\/)node_modules\//.test(source)) return undefined;
    const preamble = map ? (PREAMBLE.exec(program.textOf(name))?.[0] ?? "") : "";
    return {
      firstLine: preamble.split("\n").length - 1,
      path: resolve(root, source),
      map: map && new SourceMap(JSON.parse(map) as SourceMapPayload),
    };
  });
  const tickMs = sum(timeDeltas) / 1000 / Math.max(1, samples.length);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const waiting: { node: V8.ProfileNode; caller?: Omit<ProfileSample, "ms"> }[] = [{ node: nodes[0] }];
  const found: ProfileSample[] = [];
  for (const { node, caller } of waiting) {
    const { callFrame, positionTicks = [], hitCount = 0, children = [] } = node;
    const { functionName, url, lineNumber, columnNumber } = callFrame;
    const isImport = lineNumber > 0 && lineNumber < (ownFile(url)?.firstLine ?? 0);
    const file = isImport ? undefined : ownFile(url);
    const name = functionName || (lineNumber + columnNumber === 0 ? "(top level)" : "(anonymous)");
    const place = file
      ? { name, path: file.path }
      : caller && { inside: isImport ? "an import" : functionName || undefined, ...caller };
    for (const id of children) waiting.push({ node: byId.get(id)!, caller: place });
    if (functionName === "(idle)") continue;
    const ticks = file ? positionTicks : [];
    for (const { line, ticks: count } of ticks) {
      const entry: Partial<SourceMapping> = file?.map
        ? file.map.findEntry(line - 1, WHOLE_LINE)
        : { originalLine: line - 1 };
      const { originalLine } = entry;
      found.push({
        name,
        ...place,
        line: originalLine === undefined ? undefined : originalLine + 1,
        ms: count * tickMs,
      });
    }
    const rest = hitCount - sumOf(ticks, ({ ticks: count }) => count);
    const outside = { name: functionName === "(garbage collector)" ? functionName : OUTSIDE_USER_CODE };
    if (rest > 0) found.push({ ...(place ?? outside), ms: rest * tickMs });
  }
  return found;
}

export const profileNode: Profiler = ({ store, workspace }, _request, plain, timeMs) => {
  const { language, tree } = plain;
  const profiling = (command: readonly string[]): string[] =>
    withNodeFlags(command, [...FLAGS, "--require", `${BUILD_FOLDER}/${STOPPER}`]);
  const program = {
    ...plain,
    tree: treeWith(tree, { [STOPPER]: store.putText(stopperAfter(timeMs)) }),
    language: {
      ...language,
      run: profiling(language.run),
      plainRun: language.plainRun && profiling(language.plainRun),
    },
  };
  return {
    program,
    patience: 4,
    read: ({ files }) =>
      files[PROFILE]
        ? samplesIn(JSON.parse(store.text(files[PROFILE])) as V8.Profile, program, workspace.root)
        : [],
  };
};
