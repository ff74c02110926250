// Phrases run over the ends of sentences, so a section is read as one text, with a line for each sentence.
import { namesIn } from "../formula/arithmetic.ts";
import type { Sentence } from "../formula/sentence.ts";
import { number, type Term } from "../formula/term.ts";
import { ENGLISH } from "./english.ts";
import { JAPANESE } from "./japanese.ts";
import type { Language } from "./language.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Match extends Span {
  readonly groups: Readonly<Record<string, string | undefined>>;
  readonly count?: Term;
  readonly countAt?: number;
}

type Piece = ReturnType<Sentence["marks"]["in"]>[number];

export const isWithin = (at: number, { start, end }: Span): boolean => at >= start && at < end;
export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export class Section {
  readonly language: Language;
  readonly sentences: readonly (Sentence & Span)[];
  /** This is the marked text with brackets blanked out, and with a digit for each number below 10. */
  readonly plain: string;
  /** These are the formulas and literals, by where they stand. */
  readonly pieces = new Map<number, Piece>();
  /** Every name in a formula is here, and those that a comparison holds are also `bounded`. */
  readonly names: ReadonlySet<string>;
  readonly bounded: ReadonlySet<string>;
  /** The constraints bound this list, and the section never names it. */
  readonly spare: string | undefined;
  readonly #found = new Map<RegExp, Match[]>();

  constructor(sentences: readonly Sentence[], constraints: readonly Sentence[]) {
    let plain = "";
    this.sentences = sentences.map((sentence) => {
      const start = plain.length;
      let text = sentence.marked.replace(/[\ue000-\uf7ff]/g, (mark, at: number) => {
        const [piece] = sentence.marks.in(mark);
        this.pieces.set(start + at, piece);
        return piece.term?.kind === "number" && piece.term.text.length === 1 ? piece.term.text : mark;
      });
      for (let depth = 0; depth < 2; depth++)
        text = text.replace(/\([^()]*\)/g, (inner) => " ".repeat(inner.length));
      plain += `${text}\n`;
      return { ...sentence, start, end: plain.length };
    });
    this.plain = plain;
    const own = [...this.pieces.values()];
    const others = constraints.flatMap(({ marks, marked }) => marks.in(marked));
    const termsOf = (pieces: readonly Piece[]): Term[] =>
      pieces.flatMap(({ term, chain }) => term ?? chain?.sides.flat() ?? []);
    const names = new Set(termsOf(own).flatMap(namesIn));
    this.names = new Set([...names, ...termsOf(others).flatMap(namesIn)]);
    this.bounded = new Set(termsOf([...own, ...others].filter(({ chain }) => chain)).flatMap(namesIn));
    const lists = termsOf(others).flatMap((term) =>
      term.kind === "name" && term.subscripts.length > 0 && !names.has(term.name) ? term.name : [],
    );
    this.spare = new Set(lists).size === 1 ? lists[0] : undefined;
    this.language = /[ぁ-ん]/.test(plain) ? JAPANESE : ENGLISH;
  }

  sentenceAt(at: number): Sentence & Span {
    return this.sentences.findLast(({ start }) => start <= at) as Sentence & Span;
  }

  /** It gives the text of the sentence up to here. */
  before(at: number): string {
    return this.plain.slice(this.sentenceAt(at).start, at);
  }

  matches(pattern: RegExp): Match[] {
    const found =
      this.#found.get(pattern) ??
      Array.from(this.plain.matchAll(pattern), (match) => {
        const groups: Match["groups"] = match.groups ?? {};
        const countAt = match.indices?.groups?.count?.[0];
        const numeral = groups.two ? 2 : this.language.numerals[groups.count?.toLowerCase() ?? ""];
        const count = numeral ? number(numeral) : this.pieces.get(countAt ?? -1)?.term;
        return { start: match.index, end: match.index + match[0].length, groups, count, countAt };
      });
    this.#found.set(pattern, found);
    return found;
  }
}

/** Of those that overlap, it keeps the earliest in the list. It gives them in the order of the text. */
export function apart<T extends Span>(spans: readonly T[]): T[] {
  const kept: T[] = [];
  for (const span of spans) if (!kept.some((other) => overlap(span, other))) kept.push(span);
  return kept.sort((a, b) => a.start - b.start);
}
