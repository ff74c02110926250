// Before its phrases are sought, a sentence loses what says nothing, and some of its words become marks.
import { isCall, partsOf, show } from "../formula/arithmetic.ts";
import { call } from "../formula/term.ts";
import { isCharacter } from "./chains.ts";
import { SPAN } from "./fact.ts";
import type { SentenceReader } from "./sentence-reader.ts";

const ALPHABETS = {
  letters: "a-zA-Z",
  lowercase: "a-z",
  uppercase: "A-Z",
  digits: "0-9",
  spaces: " ",
} as const;
const MEASURES = { length: "len", absolute: "abs", total: "total", sum: "sum" } as const;

export function dropAsides(reader: SentenceReader, isUnderstood: boolean): void {
  const { marks, resolver } = reader;
  reader.rewrite("aside", () => "");
  reader.rewrite("ordinal", (_, words) => {
    const parts = marks.terms(words).flatMap(partsOf);
    // "The K-th" picks one element. It stays as a word, so that K is not taken for the subject.
    return isUnderstood || parts.some((term) => resolver.isIndex(term)) ? "" : "nth";
  });
}

/** Words that stand for a term or a set of characters become marks, as formulas have. */
export function markWords(reader: SentenceReader): void {
  const { marks } = reader;
  for (const [name, operator] of Object.entries(MEASURES))
    reader.rewrite(name as keyof typeof MEASURES, ({ of = "" }, words) =>
      marks
        .terms(of)
        .map((term) => marks.add({ term: call(operator, term), words }))
        .join(","),
    );
  reader.rewrite("product", ({ of = "" }, words) =>
    marks.add({ term: call("*", ...marks.terms(of)), words }),
  );
  reader.rewrite("span", ({ low = "", high = "" }, words) => {
    const literal = marks
      .words(high ? `${low}-${high}` : low)
      .replace(/[`() ]/g, "")
      .replace("…", "-");
    return SPAN.test(literal) ? marks.add({ literal, words }) : undefined;
  });
  reader.rewrite("cell", (_, words) => {
    const [{ sides, signs }] = marks.in(words).flatMap(({ chain }) => chain ?? []);
    const [[cell], [value]] = sides;
    return signs.join() === "=" && isCall(value, "literal") && isCharacter(cell, reader.resolver)
      ? marks.add({ literal: show(value.operands[0]), words })
      : undefined;
  });
  for (const [name, literal] of Object.entries(ALPHABETS))
    reader.rewrite(name as keyof typeof ALPHABETS, (_, words) => marks.add({ literal, words }));
}
