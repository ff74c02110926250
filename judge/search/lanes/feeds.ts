// A feed is how a program takes an input. There is one for solutions, one for generators, and one for checkers and
// validators.
import { isUtf8 } from "node:buffer";
import { mapValues } from "../../core/collections.ts";
import type { FileSet } from "../../core/content.ts";
import type { Call, Job } from "../../core/execution.ts";
import { withOutput } from "../../grade/batch.ts";
import type { Graded } from "../../grade/check.ts";
import { grade, obstacleToLanes } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import { drawnCase } from "../../grade/test-case.ts";
import type { Rules } from "../../problem/rules.ts";
import { jobFor } from "../../program/program.ts";
import { ruleOnRun } from "../../program/symptoms.ts";
import { inlineContent } from "../../store/content.ts";
import type { Feed, Outcome, LaneTask } from "./lane.ts";

export function outcomeOf(
  { store }: Services,
  { verdict, run, output, notes }: Omit<Graded, "message">,
): Outcome {
  if (!output) return { kind: verdict === "TLE" ? "hang" : "crash" };
  const bytes = store.read(output);
  const files = mapValues(run.files, (file) => store.text(file));
  return isUtf8(bytes)
    ? { kind: "output", output: bytes.toString(), cpuMs: run.cpuMs, notes, files }
    : { kind: "unsupported" };
}

/** Gives the part of a job that all of a task's trials have in common. */
export function jobOf<T>({ program, limits, feed }: LaneTask<T>, command?: readonly string[]): Job {
  const job = { ...jobFor(program, limits, command), collect: feed.collect };
  return feed.files ? withOutput(job, feed.files) : job;
}

async function runCall<T>(
  services: Services,
  task: LaneTask<T>,
  input: T,
  included?: FileSet,
): Promise<Outcome> {
  const { args, stdin, files = {} } = task.feed.callFor(input);
  const given = {
    args,
    stdin: inlineContent(stdin ?? ""),
    files: { ...included, ...mapValues(files, inlineContent) },
  };
  const job = { ...jobOf(task), ...given, cache: "bypass" as const };
  const run = await services.runner.execute(job, services.signal);
  const isAnswer = task.feed.answersByStatus && run.exitCode !== null;
  const output = isAnswer ? inlineContent(String(run.exitCode)) : run.stdout;
  const ruling = ruleOnRun(task.program, job, isAnswer ? { ...run, exitCode: 0 } : run);
  return outcomeOf(services, { ...(ruling ?? { verdict: "SKIP", output }), run });
}

/** An input is handed over as a case's is. */
export function caseFeed(rules: Rules, collect?: string): Feed<string> {
  const obstacle = obstacleToLanes(rules);
  const files = rules.kind === "batch" ? rules.files : {};
  const { input: inputFile } = files;
  return {
    obstacle,
    files,
    collect,
    callFor: (text) => (inputFile === undefined ? { stdin: text } : { files: { [inputFile]: text } }),
    async runPlain(services, { program, limits }, text) {
      if (obstacle) return { kind: "unsupported" };
      const options = { limits, collect, cache: "bypass" } as const;
      return outcomeOf(services, await grade(services, program, drawnCase(text, rules), options));
    },
  };
}

/** An input is a seed, and the generator's first argument. */
export function seedFeed(args: readonly string[]): Feed<string> {
  return { callFor: (seed) => ({ args: [seed, ...args] }), runPlain: runCall };
}

/** Only a real process can be given the files that are `included`. */
export function toolFeed(collect?: string, included?: FileSet): Feed<Call<string>> {
  return {
    obstacle: included && "it is given files",
    answersByStatus: true,
    collect,
    callFor: (call) => call,
    runPlain: (services, task, call) => runCall(services, task, call, included),
  };
}
