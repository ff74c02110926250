// An answer with words or signs. Any word might be a value, so a label must look like one, and no other text may be left.
import { formatNumber } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import { clausesOf } from "./clauses.ts";
import { linesOf, textOf, type Piece } from "./pieces.ts";
import type { Mismatch, Task } from "./task.ts";
import {
  endsLabel,
  hasWord,
  isArticle,
  isColon,
  isLeaving,
  isNegation,
  isPromptSign,
  isQuestionMark,
  isVerb,
  oneOf,
  startsRequest,
} from "./wording.ts";

const isWrapping = oneOf(". ! , ; [ ] ( ) { } ' \" 。");
const isComma = oneOf(", ; and");
const isTail = oneOf("number triangle year string wins won");
/** A label that ends in one of these needs no colon, and nor does a request that ends in one of the next. */
const isNoun = oneOf("string word text sentence name list grade winner result answer reverse reversed");
const isAskedFor = oneOf(
  "number numbers integer integers value values n x year age mark marks score size rows letter character",
);
/** What follows one of these is asked, and not claimed. */
const isDoubt = oneOf("if whether or check");
/** These name an outcome, even in an exercise on text. */
const isOutcome = oneOf("not palindrome anagram vowel consonant valid invalid");
const isCourtesy = oneOf(
  "welcome thank thanks bye goodbye done finished program checker calculator hit nice",
);
const isHeading = oneOf("result results output answer");
const isGetting = oneOf("got get");
const isRule = oneOf("- = _ ~ *");

/** Only so many places at each end of a line are tried as the answer's start, which keeps the time linear. */
const MOST_STARTS = 4;

class TextReader {
  /** So many pieces of the answer have been found. */
  found = 0;
  readonly #task: Task;
  readonly #signs: ReadonlySet<string>;
  readonly #isPicture: boolean;
  readonly #labels = { ofAnswer: new Set<string>(), ofEcho: new Set<string>() };

  constructor(task: Task) {
    this.#task = task;
    this.#signs = new Set(task.answer.filter(({ kind }) => kind === "sign").map(({ text }) => text));
    this.#isPicture = task.answer.length > 0 && task.answer.every(({ kind }) => kind === "sign");
  }

  /** What the input or the answer has too may be data, and so is never passed over. */
  #isOwn(piece: Piece): boolean {
    return !this.#signs.has(piece.text) && !this.#task.given().has(piece);
  }

  #isSame(at: number, piece: Piece): boolean {
    const { answer, ignoreCase, given, isSameNumber } = this.#task;
    const wanted = answer.at(at);
    if (wanted?.kind !== piece.kind) return false;
    // Bytes that are not UTF-8 all decode alike.
    if (wanted.text === piece.text) return wanted.text !== "\ufffd";
    if (wanted.kind === "number") {
      const standsAlone = wanted.isSpaced && (answer.at(at + 1)?.isSpaced ?? true);
      return standsAlone && isSameNumber(wanted.text, piece.text, piece.line);
    }
    if (wanted.lower !== piece.lower) return false;
    // Case counts only where the word may have been made from the input's text.
    return ignoreCase || (given().hasWords ? isOutcome(piece) && !given().has(piece) : piece.text.length > 2);
  }

  #endsLabel(line: readonly Piece[], at: number): boolean {
    return endsLabel(line, at) && !(at > 0 && this.#task.given().has(line[at - 1], line[at]));
  }

  #asks(line: readonly Piece[], at: number): boolean {
    return startsRequest(line, at) && this.#isOwn(line[at]);
  }

  /** Gives the places at which the answer may go on: the line's start, the end of a label, and inside a request. */
  #starts(line: readonly Piece[]): number[] {
    const starts: number[] = [];
    let [isOpen, isRequest, isLabel, isDenied] = [true, false, false, false];
    for (const [at, piece] of line.entries()) {
      if (isOpen && !isDenied && this.#isSame(this.found, piece)) starts.push(at);
      const isWord = piece.kind === "word";
      isRequest ||= this.#asks(line, at);
      isDenied ||= isNegation(piece) || isDoubt(piece);
      const isEcho = piece.kind === "number" && line[at + 2]?.isSpaced && this.#task.given().has(piece);
      isLabel ||= isWord || isEcho;
      if (this.#endsLabel(line, at)) {
        isOpen = isLabel || (piece.text[0] === ">" && this.#isOwn(piece));
        [isRequest, isLabel, isDenied] = [false, isWord, isDenied && isWord];
      } else if (isNoun(piece) || isGetting(piece) || (isRequest && isAskedFor(piece)))
        isOpen = this.#isOwn(piece);
      else isOpen &&= this.#isWrapping(piece) || this.#isLink(line[at - 1], piece, line[at + 1]);
    }
    return [...new Set([...starts.slice(0, MOST_STARTS), ...starts.slice(-MOST_STARTS)])];
  }

  /** These are the "an" of "is an A", and the dash of "Grade - A". */
  #isLink(before: Piece | undefined, piece: Piece, next: Piece | undefined): boolean {
    if (isArticle(piece)) return piece.text === piece.lower && (isVerb(before) || isGetting(before));
    return (
      isPromptSign(piece) &&
      this.#isOwn(piece) &&
      before?.kind === "word" &&
      next?.kind === "word" &&
      next.isSpaced
    );
  }

  #isWrapping(piece: Piece): boolean {
    return !this.#isPicture && isWrapping(piece) && this.#isOwn(piece);
  }

  /** Whether this start of a line has given a value already, as "Winner: Bob, loser:" has. */
  #holdsValue(label: readonly Piece[]): boolean {
    const clauses = [...clausesOf(label)];
    return clauses.some(({ end, isRequest, pieces }, at) => {
      const next = clauses.at(at + 1);
      if (!end || isRequest || !next || next.isRequest || !hasWord(next.pieces) || at + 2 >= clauses.length)
        return false;
      if (!next.end) return true;
      if (next.end.lower !== end.lower || this.#task.given().has(next.pieces.at(-1)!, next.end)) return false;
      const isRepeated = next.pieces.length > pieces.length && textOf(next.pieces).endsWith(textOf(pieces));
      return isRepeated || (isVerb(end) && this.#isOwn(end)) || this.#task.given().has(next.pieces[0]);
    });
  }

  /** Gives how much of the answer has been found after this line, if the line has nothing else from `start` on. */
  #match(line: readonly Piece[], start: number): number | undefined {
    const { answer } = this.#task;
    let [found, isParted, mayHaveNoun] = [this.found, true, isArticle(line[start - 1])];
    for (let at = start; at < line.length; at++) {
      const piece = line[at];
      if (this.#isSame(found, piece) && answer[found].isSpaced === (isParted || piece.isSpaced)) {
        [found, isParted] = [found + 1, false];
        continue;
      }
      if (found < answer.length && !answer[found].isSpaced) return undefined;
      if (piece.text !== piece.lower && this.#asks(line, at))
        return this.isChatter(line.slice(at)) ? found : undefined;
      const isWord = piece.kind === "word" && piece.isSpaced && this.#isOwn(piece) && !isNegation(piece);
      const labelEnd = found < answer.length && isComma(line[at - 1]) ? this.#labelEnd(line, at) : undefined;
      if (labelEnd !== undefined) at = labelEnd;
      else if (isWord && isArticle(piece) && isNegation(line[at - 1])) mayHaveNoun = true;
      else if (isWord && found === answer.length && (mayHaveNoun || isTail(piece))) mayHaveNoun = false;
      else if (!this.#isWrapping(piece)) return undefined;
      isParted = true;
    }
    return (answer.at(found)?.isSpaced ?? true) ? found : undefined;
  }

  /** A short label may come between two values, as in "Name: Ada, age: 36". */
  #labelEnd(line: readonly Piece[], start: number): number | undefined {
    const length = line.slice(start, start + 5).findIndex((piece) => piece.kind !== "word" || isVerb(piece));
    return length > 0 && this.#endsLabel(line, start + length) ? start + length : undefined;
  }

  /** Takes the line if it gives the next part of the answer. */
  takes(line: readonly Piece[]): boolean {
    for (const start of this.#starts(line)) {
      const found = this.#match(line, start);
      const label = line.slice(0, start);
      if (found === undefined || this.#holdsValue(label)) continue;
      if (this.#labels.ofEcho.has(lastLabel(label))) return false;
      this.#labels.ofAnswer.add(lastLabel(label));
      this.found = found;
      return true;
    }
    return false;
  }

  /** Whether the line is only a prompt, a heading, a greeting or the input again. */
  isChatter(line: readonly Piece[]): boolean {
    const isRuled = line.every((piece) => isRule(piece) && this.#isOwn(piece));
    if (isRuled) return line.length > 4 && (line[0].text !== "*" || hasWord(this.#task.answer));
    const end = line.findLastIndex((_, at) => this.#endsLabel(line, at));
    const [label, rest] = [line.slice(0, end + 1), line.slice(end + 1)];
    if (!hasWord(line) || this.#holdsValue(line)) return false;
    const isRequest = [...clausesOf(label)].at(-2)?.isRequest === true;
    if (rest.every((piece) => this.#isWrapping(piece))) {
      // After the answer, a label with nothing behind it is where the program meant to put its own.
      return (
        this.found === 0 || this.found < this.#task.answer.length || isRequest || isQuestionMark(line[end])
      );
    }
    const isQuestion = this.#asks(line, 0) && line.some(isDoubt) && label.every((piece) => !isColon(piece));
    if (isQuestion || (rest.length === 1 && end < 0 && isHeading(rest[0]) && this.#isOwn(rest[0])))
      return true;
    if (this.#asks(rest, 0) || /^\(y(es)?\/no?\)$/i.test(textOf(rest))) return true;
    if ((end < 0 || isRequest) && rest.some((piece) => isCourtesy(piece) && this.#isOwn(piece))) return true;
    const told = rest.findIndex(oneOf("entered typed"));
    const echo = rest.slice(told + 1).filter(({ kind }) => kind !== "sign");
    if ((told < 0 && (end < 0 || isRequest)) || !this.#task.given().isRepeatedBy(echo)) return false;
    if (told < 0) this.#labels.ofEcho.add(lastLabel(label));
    return told >= 0 || !this.#labels.ofAnswer.has(lastLabel(label));
  }

  /** Whether the line asks for input, so that what came before it was only a banner. */
  asksOn(line: readonly Piece[]): boolean {
    return line.some((_, at) => this.#asks(line, at)) && !line.some(isLeaving);
  }
}

function lastLabel(label: readonly Piece[]): string {
  return textOf([...clausesOf(label)].at(-2)?.pieces ?? []);
}

export function textMismatch(task: Task, output: string): Mismatch | undefined {
  const { answer } = task;
  const reader = new TextReader(task);
  const wanted = (): string => {
    const ahead = answer.slice(reader.found, reader.found + 40);
    return ahead.length > 0
      ? quote(textOf(ahead.filter(({ line }) => line === ahead[0].line)))
      : "no more values";
  };
  const mismatch = (actualLine: number, message: string): Mismatch => ({
    message,
    actualLine,
    expectedLine: (answer[reader.found] ?? answer.at(-1))?.line ?? 1,
  });
  let stray: Mismatch | undefined;
  let [hasAsked, lastLine] = [false, 1];
  for (const line of linesOf(output, task.mostPieces)) {
    lastLine = line[0].line;
    if (!hasAsked && reader.asksOn(line)) {
      hasAsked = true;
      if (reader.found === 0 && answer.length > 0) stray = undefined;
    }
    if (stray || reader.takes(line) || reader.isChatter(line)) continue;
    const shown = line.slice(line.findLastIndex((_, at) => at + 1 < line.length && endsLabel(line, at)) + 1);
    stray = mismatch(
      lastLine,
      `line ${formatNumber(lastLine)}: expected ${wanted()}, got ${quote(textOf(shown))}`,
    );
    if (hasAsked || reader.found > 0 || !hasWord(line)) break;
  }
  if (stray || reader.found === answer.length) return stray;
  return mismatch(
    lastLine,
    `expected ${wanted()}${reader.found > 0 ? " next" : ""}; apart from prompts and labels, found nothing`,
  );
}
