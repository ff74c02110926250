// The worker is a program of its own, which runs one build again and again. Its arguments are the main file and the
// other `LaneSettings`.
//
// Each line on stdin is a `LaneRequest`. The answer is lines of JSON lists with a `TrialResult` for each call, and then
// null. The rest are not run after a failure, or once they have run long or printed much.
import { readSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { sumOf } from "../../../core/collections.ts";
import type { Call } from "../../../core/execution.ts";
import type { LaneRequest, LaneSettings, TrialResult } from "../../../core/worker-protocol.ts";
import { fakeRuntime } from "./fake-runtime.ts";
import { Loader } from "./modules.ts";
import { prepareRealm, restore } from "./realm.ts";
import { fail, Trial } from "./trial.ts";

const FLUSH_MS = 20;
const SLICE_MS = 200;
const SLICE_CHARACTERS = 1 << 23;

const realProcess = process;
const realRandom = Math.random;
const now = performance.now.bind(performance);
const settings = { ...JSON.parse(process.argv[3]), main: process.argv[2] } as LaneSettings;
const dropNewGlobals = prepareRealm();

async function runTrial(call: Call<string>): Promise<TrialResult> {
  const started = now();
  const trial = new Trial(settings, call);
  const runtime = fakeRuntime(trial, call.args ?? []);
  Object.assign(globalThis, runtime.globals);
  let isAwaiting = false;
  const start = (): void => {
    const evaluation = new Loader(runtime).start(settings.main);
    isAwaiting = evaluation !== undefined;
    void evaluation?.then(() => (isAwaiting = false), fail);
  };
  // It must not start from a promise, where the program's own promises would come before its `nextTick`s.
  trial.soon(start);
  // One turn passes even after the end, so that nothing of this trial runs during the next.
  do await nextTurn();
  while (trial.pending > 0 && trial.status === undefined);
  try {
    if (isAwaiting) fail();
    runtime.finish();
  } catch {
    fail();
  }
  dropNewGlobals();
  // A generator's trial puts its own `Math.random` in place.
  Math.random = realRandom;
  return trial.result(now() - started);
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

function answer(outputs: readonly (TrialResult | null)[]): void {
  writeFileSync(1, `${JSON.stringify(outputs)}\n`);
}

/** This is set once the program has been seen to change what JavaScript itself defines. */
let changesRealm = false;

/** Gives the outputs of the next few inputs, each from a realm that no earlier trial had changed. */
async function runSome(
  calls: readonly Call<string>[],
  from: number,
  oneByOne: boolean,
): Promise<TrialResult[]> {
  const outputs: TrialResult[] = [];
  const due = oneByOne ? 0 : now() + FLUSH_MS;
  do {
    outputs.push(await runTrial(calls[from + outputs.length]));
    if (changesRealm) restore();
  } while (from + outputs.length < calls.length && typeof outputs.at(-1) !== "number" && now() < due);
  // A check of the realm costs as much as several trials, so until the first change it is made only here.
  if (changesRealm || !restore()) return outputs;
  changesRealm = true;
  return runSome(calls, from, oneByOne);
}

async function serve(): Promise<void> {
  answer([]);
  for (const { calls, oneByOne } of requests()) {
    const due = now() + SLICE_MS;
    for (let [done, characters, isLast] = [0, 0, false]; !isLast;) {
      const outputs = await runSome(calls, done, oneByOne);
      // The supervisor only polls, and may miss a peak. A new worker then tries these one by one.
      if (1024 * realProcess.resourceUsage().maxRSS > settings.memoryBytes) realProcess.exit(1);
      done += outputs.length;
      characters += sumOf(outputs, (output) => (typeof output === "string" ? output.length : 0));
      isLast =
        done === calls.length ||
        typeof outputs.at(-1) === "number" ||
        characters > SLICE_CHARACTERS ||
        now() > due;
      answer(isLast ? [...outputs, null] : outputs);
    }
  }
}

realProcess.on("uncaughtException", fail).on("unhandledRejection", fail);
serve().catch(() => realProcess.exit(1));
