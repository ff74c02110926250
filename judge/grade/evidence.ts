import type { Content } from "../core/content.ts";
import type { Evidence, Excerpt } from "../core/results.ts";
import { shorten } from "../core/visible.ts";
import type { Problem } from "../problem/problem.ts";
import type { Program } from "../program/program.ts";
import { readableStderr } from "../program/symptoms.ts";
import { openContent } from "../store/content.ts";
import type { Position } from "../verdict/compare.ts";
import { excerptAround, excerptOfStart, lastLinesOf } from "../verdict/excerpt.ts";
import type { Graded } from "./check.ts";
import { grade } from "./grade.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";
import { lastLines } from "./tools.ts";

const INPUT_LINES = 10;
const OUTPUT_LINES = 6;
const CONTEXT_LINES = 2;
const STDERR_LINES = 12;
const DIALOGUE_LINES = 10;

function excerpt(content: Content, position: Position | undefined): Excerpt {
  const source = openContent(content);
  return position ? excerptAround(source, position, CONTEXT_LINES) : excerptOfStart(source, OUTPUT_LINES);
}

export function evidenceOf(
  program: Program,
  { input, answer }: TestCase,
  { run, difference }: Graded,
): Evidence {
  const stderr = lastLines(readableStderr(program, run), STDERR_LINES).split("\n");
  return {
    input: excerptOfStart(openContent(input), INPUT_LINES),
    expected: answer && !run.partner ? excerpt(answer, difference?.expected) : undefined,
    actual: excerpt(run.stdout, difference?.actual),
    stderr: stderr.map((line) => shorten(line, 300)).join("\n"),
  };
}

/** As `evidenceOf`, with the files written out in full. A dialogue is recorded by running the case once more. */
export async function fullEvidenceOf(
  services: Services,
  problem: Problem,
  name: string,
  program: Program,
  testCase: TestCase,
  graded: Graded,
): Promise<Evidence> {
  const keep = (file: string, content: Content): string =>
    services.store.keep([problem.id, name, file], content);
  const evidence = evidenceOf(program, testCase, graded);
  const input = keep("input", testCase.input);
  if (!problem.interactor) {
    return {
      ...evidence,
      files: {
        input,
        expected: testCase.answer && keep("expected", testCase.answer),
        actual: keep("actual", graded.run.stdout),
      },
    };
  }
  const { stdout } = (await grade(services, problem, program, testCase, { record: true })).run;
  return {
    ...evidence,
    dialogue: lastLinesOf(openContent(stdout), DIALOGUE_LINES),
    files: { input, actual: keep("dialogue", stdout) },
  };
}
