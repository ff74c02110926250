import type { Sentence } from "../formula/sentence.ts";
import type { Reading } from "../phrases/reading.ts";
import { outlineOf } from "./clauses.ts";
import { remaindersOf } from "./remainders.ts";
import { Search } from "./search.ts";
import { Section } from "./section.ts";

/** No input section is longer. */
const MOST_SENTENCES = 80;

/** It gives the ways to read an input section that fit these cases, the most plausible first. */
export function readingsFromProse(
  sentences: readonly Sentence[],
  texts: readonly string[],
  constraints: readonly Sentence[] = [],
): Reading[] {
  if (sentences.length === 0 || sentences.length > MOST_SENTENCES) return [];
  const section = new Section(sentences, constraints);
  const outline = outlineOf(section);
  return new Search(section, outline, texts).run().map((parse) => ({
    layout: parse.layout,
    remainders: remaindersOf(section, outline, parse).map((remainder, at) => ({
      ...remainder,
      sentence: sentences[at],
    })),
    assumed: [...new Set(parse.assumed)],
  }));
}
