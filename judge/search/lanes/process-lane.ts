// The lane that every language has: a real, limited process for each input.
import { isUtf8 } from "node:buffer";
import type { Graded } from "../../grade/check.ts";
import { filesForLane, grade } from "../../grade/grade.ts";
import { inOrder } from "../../grade/in-order.ts";
import type { Services } from "../../grade/services.ts";
import { drawnCase } from "../../grade/test-case.ts";
import { jobFor } from "../../program/program.ts";
import { ruleOnRun } from "../../program/symptoms.ts";
import type { Lane, Outcome, Task } from "./lane.ts";

export function outcomeOf(
  { store }: Services,
  { verdict, run, output, notes }: Omit<Graded, "message">,
): Outcome {
  if (!output) return { kind: verdict === "TLE" ? "hang" : "crash" };
  const bytes = store.read(output);
  return isUtf8(bytes)
    ? { kind: "output", output: bytes.toString(), cpuMs: run.cpuMs, notes }
    : { kind: "unsupported" };
}

export function processLane(services: Services, { program, limits, feed }: Task): Lane {
  const runOne = async (input: string, inner: Services): Promise<Outcome> => {
    if (feed.kind === "seed") {
      const job = { ...jobFor(program, limits), args: [input, ...feed.args] };
      const run = await inner.runner.execute({ ...job, cache: "bypass" }, inner.signal);
      const ruling = ruleOnRun(program, job, run) ?? { verdict: "SKIP", output: run.stdout };
      return outcomeOf(inner, { ...ruling, run });
    }
    if (typeof filesForLane(feed.rules) === "string") return { kind: "unsupported" };
    const testCase = drawnCase(input, feed.rules);
    return outcomeOf(inner, await grade(inner, program, testCase, { limits, cache: "bypass" }));
  };
  return {
    isCheap: false,
    run: (inputs, signal) =>
      inOrder({ ...services, signal }, inputs, runOne, { stopsAt: ({ kind }) => kind !== "output" }),
    close: async () => {},
  };
}
