// Phrases are regular expressions. So each formula of a sentence is made one character, which they can match.
import { DOTS, FormulaParser, type Chain } from "./parse.ts";
import type { Term } from "./term.ts";
import { tokensOf, type Notation, type Token } from "./tokens.ts";

/** These are the classes of the characters that stand for a term, a chain of comparisons, and a literal. */
export const TERM = "[\\ue000-\\ue7ff]";
export const CHAIN = "[\\ue800-\\uefff]";
export const LITERAL = "[\\uf000-\\uf7ff]";
const MARK = /[\ue000-\uf7ff]/g;
const FIRST_MARKS = { term: 0xe000, chain: 0xe800, literal: 0xf000 };

/** No passage that states a rule is longer, and the parser may go over a formula many times. */
const MOST_CHARACTERS = 4000;

export interface Piece {
  readonly term?: Term;
  readonly chain?: Chain;
  readonly literal?: string;
  /** These say how far its sums run. */
  readonly limits?: readonly Chain[];
  readonly words: string;
}

/** The formulas of one passage, by their marks. */
export class Marks {
  readonly #pieces = new Map<string, Piece>();

  add(piece: Piece): string {
    const kind = piece.term ? "term" : piece.chain ? "chain" : "literal";
    const mark = String.fromCharCode(FIRST_MARKS[kind] + (this.#pieces.size % 0x800));
    this.#pieces.set(mark, piece);
    return mark;
  }

  /** It gives the formulas and literals of a marked text, in order. */
  in(marked: string): Piece[] {
    return Array.from(marked.matchAll(MARK), ([mark]) => this.#pieces.get(mark) as Piece);
  }

  /** A legend's entry starts with the character that it explains. */
  get firstLiteral(): string | undefined {
    return [...this.#pieces.values()].find(({ literal }) => literal !== undefined)?.literal;
  }

  terms(marked: string): Term[] {
    return this.in(marked).flatMap(({ term }) => term ?? []);
  }

  words(marked: string): string {
    return marked.replace(MARK, (mark) => (this.#pieces.get(mark) as Piece).words);
  }
}

export interface Sentence {
  /** This is the sentence as a person reads it. */
  readonly words: string;
  /** Here each formula and literal is one character. */
  readonly marked: string;
  readonly marks: Marks;
}

export function wordsOf(tokens: readonly Token[]): string {
  return tokens
    .map(
      ({ kind, text, isSpaced }, at) =>
        (isSpaced && at > 0 ? " " : "") + (kind === "literal" ? `\`${text}\`` : text),
    )
    .join("")
    .replace(/([_^])\{(\d+|\w)\}(?!\w)/g, "$1$2")
    .replaceAll("⦃", "{")
    .replaceAll("⦄", "}");
}

const END =
  /(?<=[。!?]|(?<!\b(?:e\.g|i\.e|etc|vs|resp|Mr|Ms|Dr))\.\)?) +(?=[^a-z)])|(?<=。|[ぁ-ん]\.)(?![) ])/;

export function sentencesOf(text: string, notation?: Notation): Sentence[] {
  const marks = new Marks();
  if (text.length > MOST_CHARACTERS) {
    const words = `${text.slice(0, 200)}…`;
    return [{ words, marked: words.replace(MARK, ""), marks }];
  }
  const tokens = tokensOf(text, notation);
  const parser = new FormulaParser(tokens);
  let marked = "";
  for (let start = 0; start < tokens.length; start = parser.at) {
    const token = tokens[start];
    const chain = token.kind === "literal" ? undefined : parser.chain();
    const term = chain || token.kind === "literal" ? undefined : parser.single();
    const isFormula = chain ?? (term && term !== DOTS);
    if (!isFormula) parser.at = start + 1;
    const words = wordsOf(tokens.slice(start, parser.at));
    const piece = isFormula
      ? { chain, term, words, limits: parser.limits.splice(0) }
      : token.kind === "literal" && { literal: token.text, words };
    marked += (token.isSpaced ? " " : "") + (piece ? marks.add(piece) : words);
  }
  return marked
    .trim()
    .split(END)
    .filter((each) => each !== "")
    .map((each) => ({ words: marks.words(each), marked: each, marks }));
}
