// Cuts a text into numbers, words and signs. A prompt ends in no space of its own, so spaces cannot do that.

export interface Piece {
  readonly kind: "number" | "word" | "sign";
  readonly text: string;
  readonly lower: string;
  readonly line: number;
  /** Whether a space, or the start of its line, comes before it. */
  readonly isSpaced: boolean;
}

const NUMBER = String.raw`(?:[-−]\p{Sc}?)?(?:\d+(?:\.\d+)?|(?<![\p{L}\p{N}.])\.\d+)(?:[eE][+-]?\d+)?|\p{Nd}{1,999}`;
// A change of case ends a word, as in "Enter a numberYES". The bounds keep the matcher's stack small.
const WORD = String.raw`(?:\p{Lu}{1,999}(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]{1,999}|[\p{Lo}\p{Lm}\p{M}]{1,999})(?:['’](?:t|s)\b)?`;
const SIGN = String.raw`[<>!]=|[-=]{1,3}>|>{1,3}|:-(?!\d)|\S`;
const PIECE = new RegExp(`(${NUMBER})|(${WORD})|${SIGN}`, "gu");

/** Gives each line that is not blank. It throws `TooLong` after `most` pieces. */
export function* linesOf(text: string, most = Infinity): Generator<Piece[]> {
  let pieces: Piece[] = [];
  let [line, end, count] = [1, 0, 0];
  for (const { 0: found, 1: number, 2: word, index } of text.matchAll(PIECE)) {
    const isSpaced = index === 0 || index > end;
    for (; end < index; end++) if (text[end] === "\n") line++;
    end += found.length;
    if (pieces.length > 0 && pieces[0].line < line) {
      yield pieces;
      pieces = [];
    }
    const kind = number ? "number" : word ? "word" : "sign";
    pieces.push({ kind, text: found, lower: word ? found.toLowerCase() : found, line, isSpaced });
    if (++count > most) throw new TooLong();
  }
  if (pieces.length > 0) yield pieces;
}

export class TooLong extends Error {}

export function textOf(pieces: readonly Piece[]): string {
  return pieces.map(({ text, isSpaced }, at) => (isSpaced && at > 0 ? ` ${text}` : text)).join("");
}

/** Gives one spelling for 5, 5.0 and 5.00. Zeros in front stay, since 0101 may be a string of bits. */
export function plainNumber(text: string): string {
  if (/^\d+$/.test(text) || /e/i.test(text)) return text;
  const [whole, fraction = ""] = text.replace(/^[-−]\p{Sc}?/u, "-").split(".");
  let length = fraction.length;
  while (fraction[length - 1] === "0") length--;
  const plain =
    (/\p{Nd}/u.test(whole) ? whole : `${whole}0`) + (length > 0 ? `.${fraction.slice(0, length)}` : "");
  return plain === "-0" ? "0" : plain;
}

/** What a case's input holds, by which an echo of it is known. */
export class Given {
  /** These are its numbers and words, in order. */
  readonly values: string[] = [];
  hasWords = false;
  readonly #texts = new Set<string>();

  constructor(input: string) {
    for (const line of linesOf(input)) {
      for (const [at, piece] of line.entries()) {
        const key = keyOf(piece);
        this.#texts.add(key);
        if (piece.kind !== "sign") this.values.push(key);
        if (piece.kind !== "number" && at > 0) this.#texts.add(`${keyOf(line[at - 1])} ${key}`);
        this.hasWords ||= piece.kind === "word";
      }
    }
  }

  /** Whether it has this piece, or these two in a row. */
  has(...pieces: Piece[]): boolean {
    return this.#texts.has(pieces.map(keyOf).join(" "));
  }

  /** Whether these are all of its values, or all but a count at the start. */
  isRepeatedBy(pieces: readonly Piece[]): boolean {
    const skipped = this.values.length - pieces.length;
    if (pieces.length === 0 || (skipped !== 0 && skipped !== 1)) return false;
    const isCount = skipped === 0 || this.values[0] === String(pieces.length);
    return isCount && pieces.every((piece, at) => keyOf(piece) === this.values[at + skipped]);
  }
}

function keyOf({ kind, lower }: Piece): string {
  return kind === "number" ? plainNumber(lower) : lower;
}
