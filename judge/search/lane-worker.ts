// The fast lane: a program of its own, which runs one bundle again and again as a function.
//
//   lane-worker BUNDLE SLOW_MS [SEEDED ARGUMENT...]
//
// Each line on stdin is a `LaneRequest`. The answer is lines of JSON lists with one output for each
// input, or null for a trial that crashed or was slow, after which the rest are not run.
import { readFileSync, readSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { constants, createContext, Script } from "node:vm";
import { worldOf, type Trial } from "./lane-world.ts";

export interface LaneRequest {
  readonly inputs: readonly string[];
  /** Answer after every trial, so that one which never ends is known. */
  readonly oneByOne: boolean;
}

type Main = (exports: object, require: unknown, module: object, meta: object) => unknown;

const FLUSH_MS = 20;

const realProcess = process;
const [bundlePath, slowMs, seeded, ...generatorArgs] = process.argv.slice(2);
const meta = { url: pathToFileURL(bundlePath).href };

/** esbuild leaves only Node's own modules to import, in a few regular forms, each at the start of a line. */
function moduleAsFunctionBody(source: string): string {
  const imports: string[] = [];
  const body = source
    .replace(/^.*\n/, "")
    .replace(
      /^import (?:([\w$]+),? )?(?:\* as ([\w$]+) |(\{[^}]*\}) )?(?:from )?(".*");$/gm,
      (_whole, first?: string, all?: string, named?: string, from?: string) => {
        for (const target of [first, all, named?.replaceAll(" as ", ": ")])
          if (target) imports.push(`const ${target} = __require(${from});`);
        return "";
      },
    )
    .replace(/^export \{[^}]*\};$/m, "")
    .replaceAll("import.meta", "__meta")
    .replace(/\bimport\(/g, "__require(");
  return `const __require = require; return (async () => { "use strict"; ${imports.join(" ")}\n${body.replace(/^var __require = [^]*?^\}\);$/m, "")}\n})();`;
}

const source = readFileSync(bundlePath, "utf8").replace(/^#!.*\n/, "");
const script = new Script(
  `(function (exports, require, module, __meta) {${bundlePath.endsWith(".mjs") ? moduleAsFunctionBody(source) : source}\n})`,
);
const sharedMain = script.runInThisContext() as Main;

const SHARED_OBJECTS = [Object, Array, String, Number, BigInt, Map, Set, Function]
  .flatMap((type) => [type, type.prototype as object])
  .concat(Math, JSON);

function sharedState(): unknown[] {
  const values = SHARED_OBJECTS.flatMap((object) =>
    Object.values(Object.getOwnPropertyDescriptors(object)).map(({ value }) => value as unknown),
  );
  // Every trial of a generator begins by putting its own there, so that one cannot leak.
  return seeded ? values.filter((value) => value !== Math.random) : values;
}

const pristine = sharedState();
const knownGlobals = new Set(Object.keys(globalThis));
/** A program that changes what JavaScript itself defines gets a new context for each trial, at some cost. */
let needsOwnContext = false;
let current: Trial | undefined;

function crash(): void {
  if (current) current.status ??= 1;
}

function enter(globals: Record<string, unknown>): Main {
  if (!needsOwnContext) {
    for (const name of Object.keys(globalThis))
      if (!knownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    Object.assign(globalThis, globals);
    return sharedMain;
  }
  const context = createContext(constants.DONT_CONTEXTIFY);
  Object.assign(
    context,
    { global: context, Buffer, TextDecoder, TextEncoder, performance, queueMicrotask, structuredClone },
    globals,
  );
  return script.runInContext(context) as Main;
}

async function runTrial(input: string): Promise<string | null> {
  const argv = [realProcess.execPath, bundlePath, ...(seeded ? [input, ...generatorArgs] : [])];
  const trial: Trial = (current = {
    input: seeded ? "" : input,
    argv,
    output: "",
    status: undefined,
    pending: 0,
    onExit: [],
  });
  const world = worldOf(trial);
  const module = { exports: {} };
  try {
    enter(world.globals).call(module.exports, module.exports, world.require, module, meta);
    do await nextTurn();
    while (trial.pending > 0 && trial.status === undefined);
    for (const listener of trial.status === undefined ? trial.onExit : []) listener();
  } catch {
    crash();
  }
  trial.status ??= world.exitCode();
  return trial.status === 0 ? trial.output : null;
}

function noteTampering(): void {
  if (needsOwnContext) return;
  const state = sharedState();
  needsOwnContext =
    state.length !== pristine.length || state.some((value, index) => !Object.is(value, pristine[index]));
}

function* requests(): Generator<LaneRequest> {
  const chunk = Buffer.allocUnsafe(1 << 16);
  let parts: Buffer[] = [];
  for (let count; (count = readSync(0, chunk)) > 0;) {
    parts.push(Buffer.from(chunk.subarray(0, count)));
    if (chunk[count - 1] !== 10) continue;
    yield JSON.parse(Buffer.concat(parts).toString()) as LaneRequest;
    parts = [];
  }
}

function answer(outputs: readonly (string | null)[]): void {
  writeFileSync(1, `${JSON.stringify(outputs)}\n`);
}

async function serve(): Promise<void> {
  let trials = 0;
  answer([]);
  for (const { inputs, oneByOne } of requests()) {
    const outputs: (string | null)[] = [];
    let flushed = performance.now();
    let started = performance.now();
    for (const input of inputs) {
      const output = await runTrial(input);
      // Nearly always the first trial shows it; after that a look now and then is enough.
      if (++trials <= 2 || trials % 500 === 0) noteTampering();
      const now = performance.now();
      outputs.push(now - started > Number(slowMs) ? null : output);
      started = now;
      if (outputs.at(-1) === null) break;
      if (!oneByOne && now - flushed < FLUSH_MS) continue;
      answer(outputs.splice(0));
      flushed = now;
    }
    if (outputs.length > 0) answer(outputs);
  }
}

realProcess.on("uncaughtException", crash).on("unhandledRejection", crash);
serve().catch(() => realProcess.exit(1));
