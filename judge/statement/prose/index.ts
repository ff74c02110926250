import { sumOf } from "../../core/collections.ts";
import type { Sentence } from "../formula/sentence.ts";
import type { Reading } from "../phrases/reading.ts";
import { outlineOf } from "./clauses.ts";
import { remaindersOf } from "./remainders.ts";
import { Search } from "./search.ts";
import { Section } from "./section.ts";

/** No input section has more. */
const MOST_CHARACTERS = 5000;
const MOST_FORMULAS = 400;
const MOST_CLAUSES = 30;
/** Each layout that is tried is matched with the cases, so a larger one is used only if there is no other. */
const MOST_IN_CASE = 20_000;

/** It gives the ways to read an input section that fit these cases, the most plausible first. The cases come smallest first. */
export function readingsFromProse(
  sentences: readonly Sentence[],
  texts: readonly string[],
  constraints: readonly Sentence[] = [],
): Reading[] {
  const size = sumOf(sentences, ({ marked }) => marked.length + 1);
  if (size === 0 || size > MOST_CHARACTERS) return [];
  const section = new Section(sentences, constraints);
  if (section.pieces.size > MOST_FORMULAS) return [];
  const outline = outlineOf(section);
  if (outline.clauses.length > MOST_CLAUSES) return [];
  const few = texts.filter((text, at) => at === 0 || text.length <= MOST_IN_CASE);
  return new Search(section, outline, few).run().map((parse) => ({
    layout: parse.layout,
    remainders: remaindersOf(section, outline, parse).map((remainder, at) => ({
      ...remainder,
      sentence: sentences[at],
    })),
    assumed: [...new Set(parse.assumed)],
  }));
}
