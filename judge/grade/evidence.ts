import { join } from "node:path";
import type { Content } from "../core/content.ts";
import type { Evidence, Excerpt } from "../core/results.ts";
import { shorten } from "../core/visible.ts";
import { readableStderr, type Program } from "../program/program.ts";
import { openContent, placeContent } from "../store/content.ts";
import type { Position } from "../verdict/compare.ts";
import { excerptAround, excerptOfStart } from "../verdict/excerpt.ts";
import type { Graded } from "./grade.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";
import { lastLines } from "./tools.ts";

const INPUT_LINES = 10;
const OUTPUT_LINES = 4;
const CONTEXT_LINES = 2;
const STDERR_LINES = 12;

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
    expected: answer && excerpt(answer, difference?.expected),
    actual: excerpt(run.stdout, difference?.actual),
    stderr: stderr.map((line) => shorten(line, 300)).join("\n"),
  };
}

/** Writes a file where a person can find it again, and returns its path. */
export function keepFile(services: Services, names: readonly string[], content: Content): string {
  const path = join(services.store.folder, "failed", ...names.map((name) => name.replaceAll("/", "_")));
  placeContent(content, path);
  return path;
}

export function keepFiles(
  services: Services,
  names: readonly string[],
  { input, answer }: TestCase,
  { run }: Graded,
): Evidence["files"] {
  const keep = (name: string, content: Content): string => keepFile(services, [...names, name], content);
  return {
    input: keep("input", input),
    expected: answer && keep("expected", answer),
    actual: keep("actual", run.stdout),
  };
}
