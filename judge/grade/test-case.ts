import type { Content, FileSet } from "../core/content.ts";
import type { Place } from "../core/errors.ts";
import { rulesFor, type Problem } from "../problem/problem.ts";
import type { Rules } from "../problem/rules.ts";
import { inlineContent } from "../store/content.ts";

export interface TestCase {
  /** It is a name such as sample/1, cases/corner or generated/small-3. */
  readonly name: string;
  readonly input: Content;
  readonly rules: Rules;
  /** Where the input starts, or the group that made it. */
  readonly place: Place;
  readonly answer?: Content;
  /** Where the answer is stored. An answer without one is the reference's. */
  readonly answerPlace?: Place;
  /** For an answer that is not stored, this is the name of the program that gave it. */
  readonly answeredBy?: string;
  /** How the checker failed on that answer, if it did. Such an answer is never written out. */
  readonly answerFault?: string;
  /** Where no reference can answer it, only limits and crashes are judged. */
  readonly mayGoUnchecked?: boolean;
  /** The names of the subtasks that it belongs to. */
  readonly subtasks?: readonly string[];
}

/** A case as one pass sees it: with that pass's input, and what the passes before left in the feedback folder. */
export interface Pass extends TestCase {
  readonly feedback?: FileSet;
}

/** A tool is always given a file for the answer. */
export function withAnswerFile(pass: Pass): Pass & { readonly answer: Content } {
  return { ...pass, answer: pass.answer ?? inlineContent("") };
}

/** Its name settles its rules. */
export function newCase(problem: Problem, name: string, input: Content, place: Place = {}): TestCase {
  return { name, input, place, rules: rulesFor(problem, name) };
}

export const DRAWN_NAME = "a drawn input";

/** An input that is not stored. */
export function drawnCase(text: string, rules: Rules): TestCase {
  return { name: DRAWN_NAME, place: {}, input: inlineContent(text), rules };
}

/** An import keeps a sample that is too large for problem.yaml in cases/<id>/sample/. */
export function isSample({ name }: { readonly name: string }): boolean {
  return /^(cases\/)?sample\//.test(name);
}
