import type { Remainder } from "../phrases/reading.ts";
import type { Outline } from "./clauses.ts";
import type { Parse } from "./search.ts";
import { isWithin, overlap, type Section } from "./section.ts";

export function remaindersOf(section: Section, outline: Outline, parse: Parse): Remainder[] {
  const forms = parse.read.flatMap((clause) => clause.forms ?? []);
  const used = [
    ...parse.read.flatMap(({ cues }) => cues),
    ...parse.placed.flatMap(({ thing }) => thing.used ?? []),
    ...outline.endings,
    ...outline.preambles,
    ...forms,
  ];
  return section.sentences.map((sentence) => {
    const own = parse.placed.filter(({ thing }) => isWithin(thing.at, sentence));
    const marked = Array.from(sentence.marked, (character, at) =>
      used.some((span) => isWithin(sentence.start + at, span)) && section.plain[sentence.start + at] !== " "
        ? " "
        : character,
    ).join("");
    return {
      sentence,
      marked,
      about: own.map(({ slot }) => slot.name),
      isUnderstood: own.length > 0 || used.some((span) => overlap(span, sentence)),
    };
  });
}
