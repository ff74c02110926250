// A problem's own programs: generators, validators, checkers, interactors and graders.
import { mapValues } from "../core/collections.ts";
import type { FileSet } from "../core/content.ts";
import type { Call, Execution, Job, Limits } from "../core/execution.ts";
import { GIB, MIB } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import { UNCAUGHT_ERRORS } from "../languages/index.ts";
import type { Included, Tool } from "../problem/rules.ts";
import { jobFor, type BuildRequest, type Program } from "../program/program.ts";
import { readableStderr, ruleOnRun } from "../program/symptoms.ts";
import { heldBy, startsAgainst } from "../verdict/testlib.ts";
import { RULING_BY_PROTOCOL, type ToolRun } from "./protocols.ts";
import { mustBuild, type Services } from "./services.ts";

export type Role = "generator" | "validator" | "checker" | "interactor" | "grader";

export const TOOL_LIMITS: Limits = { timeMs: 10_000, memoryBytes: 2 * GIB, outputBytes: 16 * MIB };
export const GENERATOR_LIMITS: Limits = { ...TOOL_LIMITS, timeMs: 20_000, outputBytes: GIB };

const STDERR_LINES = 8;

export function lastLines(text: string, count: number): string {
  return text.trimEnd().split("\n").slice(-count).join("\n");
}

/** A ruling in words, with the end of stderr below it. */
export function describeFailure(ruling: Ruling, program: Program, run: Execution): string {
  const stderr = lastLines(readableStderr(program, run), STDERR_LINES).replace(/^(?=.)/gm, "  ");
  return `${ruling.verdict}, ${ruling.message}${stderr === "" ? "" : `\n${stderr}`}`;
}

export function toolRequest({ path, scripts, cppFallback }: Tool): BuildRequest {
  return { path, role: "tool", scripts, cppFallback };
}

export function buildTool(services: Services, role: Role, tool: Tool): Promise<Program> {
  return mustBuild(services, { ...toolRequest(tool), ...(role === "generator" && { role }) }, `The ${role}`);
}

export function includedFiles({ store }: Services, include: Included | undefined): FileSet | undefined {
  return include && mapValues(include, (path) => store.putFile(path));
}

export function toolJob(
  services: Services,
  tool: Tool,
  program: Program,
  call: Call,
  limits = TOOL_LIMITS,
): Job {
  const { include, timeMs = limits.timeMs } = tool;
  const files = include ? { ...includedFiles(services, include), ...call.files } : call.files;
  return { ...jobFor(program, { ...limits, timeMs }), ...call, files };
}

/** `output` gives what the tool may have quoted. A solution that prints a trace does not make its checker crash. */
export function hasThrown({ exitCode, stderr }: Execution, output?: () => string): boolean {
  if (startsAgainst(stderr)) return false;
  // A script, or a language of the user's, may start any runtime.
  const signs = UNCAUGHT_ERRORS.flatMap(({ status, sign }) =>
    status === exitCode ? (stderr.match(new RegExp(sign, "gm")) ?? []) : [],
  );
  return signs.length > 0 && !(output && signs.every(heldBy(output(), signs)));
}

/**
 * Why a tool's run cannot be trusted; undefined if it can. `understood` says that its protocol has this
 * exit status. An uncaught error is a failure even so, since Node's status 1 is testlib's wrong answer.
 */
export function toolFailure(
  program: Program,
  job: Job,
  run: Execution,
  understood: boolean,
  output?: () => string,
): string | undefined {
  const ruling = ruleOnRun(
    program,
    job,
    understood && !hasThrown(run, output) ? { ...run, exitCode: 0 } : run,
  );
  if (ruling) return describeFailure(ruling, program, run);
  return understood
    ? undefined
    : "it exited with status 0, where 42 accepts and 43 rejects. If it uses testlib, say protocol: testlib";
}

/** A checker's or interactor's ruling; JE if it crashed, hung or flooded. */
export function toolRuling({ store }: Services, toolRun: ToolRun): Ruling {
  const { role, tool, program, job, run, output } = toolRun;
  const ruling = RULING_BY_PROTOCOL[tool.protocol](store, toolRun);
  const failure = toolFailure(program, job, run, ruling !== undefined, output && (() => store.text(output)));
  return ruling && failure === undefined
    ? ruling
    : { verdict: "JE", message: `The ${role} ${program.name} failed: ${failure}` };
}
