// The grader: one program on one case. The kinds of problem differ only from here down.
import type { Content } from "../core/content.ts";
import type { Job, Limits } from "../core/execution.ts";
import { checksWithoutAnswer, givesMoreThanInput, type Rules } from "../problem/rules.ts";
import { jobFor, type Program } from "../program/program.ts";
import { gradeBatch } from "./batch.ts";
import { checkOutput, type Graded } from "./check.ts";
import { interact } from "./interact.ts";
import { inPasses } from "./passes.ts";
import type { Services } from "./services.ts";
import type { Pass, TestCase } from "./test-case.ts";
import { includedFiles } from "./tools.ts";

export interface GradeOptions {
  readonly cache?: Job["cache"];
  /** These take the place of the case's limits. */
  readonly limits?: Limits;
  /** In an interactive problem, makes `run.stdout` the dialogue. That slows the run, so it is only for showing. */
  readonly record?: boolean;
  /** A folder in which the program leaves files, which come back in `run.files`. */
  readonly collect?: string;
}

/** It goes by the case alone. Each pass has its own, so that no hash carries a message from one to the next. */
export function seedOfCase({ input }: TestCase, pass: number): string {
  return `${input.hash} ${pass}`;
}

function gradePass(
  services: Services,
  program: Program,
  testCase: TestCase,
  pass: Pass,
  number: number,
  options: GradeOptions,
): Promise<Graded> {
  const { rules } = pass;
  const { cache, limits = rules.limits, record, collect } = options;
  const files = includedFiles(services, rules.include);
  // A search meets timeouts by the hundred, and keeps none of its runs.
  const isTimed = cache !== "bypass";
  const given = { args: rules.args, files, isTimed, seed: seedOfCase(testCase, number) };
  const attempt = (command: readonly string[]): Promise<Graded> => {
    // A later pass is a fresh run, even if it has the input of an earlier one.
    const fingerprint = `${program.fingerprint} ${number}`;
    const job = { ...jobFor(program, limits, command), fingerprint, cache, collect, ...given };
    return rules.kind === "interactive"
      ? interact(services, program, pass, rules.interactor, job, record)
      : gradeBatch(services, program, pass, rules.files, job);
  };
  const { language } = program;
  return language.rerun ? language.rerun(language, limits, attempt) : attempt(language.run);
}

/** Where an answer is needed and there is none, a run that ends well is SKIP, never AC. */
export function grade(
  services: Services,
  program: Program,
  testCase: TestCase,
  options: GradeOptions = {},
): Promise<Graded> {
  return inPasses(testCase, (pass, number) => gradePass(services, program, testCase, pass, number, options));
}

/**
 * Grades a program that is trusted: where the case has no answer, its own output is the answer, and a checker program
 * must accept it as that. A checker may be called before that is known, and may refuse for want of it. The case is
 * then run again.
 */
export async function gradeAsOracle(
  services: Services,
  program: Program,
  testCase: TestCase,
  options: GradeOptions,
): Promise<{ graded: Graded; answer: Content | undefined }> {
  const { rules } = testCase;
  let earlier: Graded | undefined;
  for (let round = 0; ; round++) {
    const answer = testCase.answer ?? earlier?.output;
    const graded = await grade(services, program, { ...testCase, answer }, options);
    const { output, verdict, pardoned } = graded;
    // With no answer to hold it against, nothing shows that it had finished.
    if (pardoned && !testCase.answer)
      return { graded: { ...graded, ...pardoned, output: undefined }, answer };
    if (testCase.answer || !output) return { graded, answer };
    if (verdict === "SKIP" && rules.checker?.kind === "program") {
      const checked = await checkOutput(services, { ...testCase, answer: output }, output, options.cache);
      return { graded: { ...graded, ...checked }, answer: output };
    }
    const mayLackAnswer = verdict === "JE" || (verdict === "WA" && !checksWithoutAnswer(rules));
    if (!mayLackAnswer || output.hash === answer?.hash || round === rules.passes) {
      // A program may print otherwise each time, and only this run's output was accepted.
      const isOfEarlierPass = earlier && earlier.pass?.number !== graded.pass?.number;
      return { graded, answer: isOfEarlierPass ? answer : output };
    }
    earlier = graded;
  }
}

/** A lane gives a program its whole input, once. Says why, where that will not do. */
export function obstacleToLanes(rules: Rules): string | undefined {
  if (rules.kind === "interactive") return "it talks to an interactor";
  if (givesMoreThanInput(rules)) return "it is given arguments or files";
  return rules.passes > 1 ? "it runs in several passes" : undefined;
}
