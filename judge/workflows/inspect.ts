// One case under a debugger.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Content } from "../core/content.ts";
import type { Verdict } from "../core/verdict.ts";
import { runAttended } from "../exec/attended.ts";
import { localJob } from "../exec/local-job.ts";
import { grade, seedOfCase } from "../grade/grade.ts";
import type { Services } from "../grade/services.ts";
import { includedFiles } from "../grade/tools.ts";
import { debuggerFor, STDIN_FILE, type Debugger } from "../program/abilities/debugger.ts";
import { jobFor } from "../program/program.ts";
import { inlineContent } from "../store/content.ts";
import { chooseCase, type OneCase } from "./one-case.ts";
import type { RunOptions } from "./run.ts";

export interface Inspection {
  readonly problem: string;
  readonly solution: string;
  readonly case: string;
  /** It is the verdict of the plain program under the real limits. */
  readonly verdict: Verdict;
  readonly message: string;
  readonly debugger: Debugger["name"];
  readonly advice: string;
}

export interface DebuggerHost {
  readonly printsToStderr: boolean;
  /** It is given the debugger's session once that is ready, and runs it. */
  attend(
    inspection: Inspection,
    hasPrompt: boolean,
    start: () => Promise<number | null>,
  ): Promise<number | null>;
}

/** What the solution read in the run that counted: its last pass's input, or all that its interactor said. */
async function inputOf(
  services: Services,
  { program, testCase }: OneCase,
): Promise<{ input: Content; seed: string }> {
  const { store } = services;
  const { kind, passes } = testCase.rules;
  if (kind === "batch" && passes === 1) return { input: testCase.input, seed: seedOfCase(testCase, 1) };
  const { run, pass } = await grade(services, program, testCase, { record: true });
  const seed = seedOfCase(testCase, pass?.number ?? 1);
  if (kind === "batch") return { input: pass?.input ?? testCase.input, seed };
  const said = Array.from(store.text(run.stdout).matchAll(/^> (.*\n)/gm), ([, line]) => line);
  return { input: store.putText(said.join("")), seed };
}

export async function inspect(
  services: Services,
  id: string,
  options: RunOptions,
  host: DebuggerHost,
): Promise<Inspection & { readonly exitCode: number | null }> {
  const { store, toolchains, signal } = services;
  const chosen = await chooseCase(services, id, options, "--inspect");
  const { problem, solution, testCase, judged } = chosen;
  const { rules } = testCase;
  const { name, program, command, args, hasPrompt, advice } = await debuggerFor(
    services,
    solution,
    chosen.program,
    rules.args,
  );
  const named = rules.kind === "batch" ? rules.files : {};
  const folder = join(store.scratchPath(), "work");
  const { input, seed } = await inputOf(services, chosen);
  mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries(includedFiles(services, rules.include) ?? {}))
    store.place(content, join(folder, file));
  store.copy(named.input ? inlineContent("") : input, join(folder, STDIN_FILE));
  if (named.input) store.copy(input, join(folder, named.input));
  // This lets the output be seen, wherever the program writes it.
  if (named.output) symlinkSync("/dev/stdout", join(folder, named.output));
  if (program.mentionsDev) symlinkSync("/dev", join(folder, "dev"));
  const plain = jobFor(program, rules.limits, command);
  const env = { ...(!rules.signature && { OUTPUT_PATH: "/dev/stdout" }), ...plain.env };
  const job = await localJob({ ...plain, args, env, seed }, store, toolchains);

  const { verdict, message } = judged;
  const inspection = {
    problem: problem.id,
    solution: solution.name,
    case: testCase.name,
    verdict,
    message,
    debugger: name,
    advice,
  };
  const attendance = {
    folder,
    stdin: hasPrompt ? undefined : join(folder, STDIN_FILE),
    printsToStderr: host.printsToStderr,
  };
  const exitCode = await host.attend(inspection, hasPrompt, () => runAttended(job, attendance, signal));
  return { ...inspection, exitCode };
}
