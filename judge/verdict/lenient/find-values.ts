// Finds the numbers and the yes or no in an output, less those that are surely part of a prompt or a label.
// It never sees the answer, so it cannot prefer a value for being the right one.
import { clausesOf, type Clause } from "./clauses.ts";
import type { Piece } from "./pieces.ts";
import {
  hasWord,
  isArticle,
  isBullet,
  isColon,
  isNegation,
  isQuestionMark,
  isTruth,
  isVerb,
  oneOf,
} from "./wording.ts";

export interface Value {
  readonly piece: Piece;
  /** It has what spoils the value too, as in "not 5". */
  readonly text: string;
  /** These are the words that lead up to it. The later values of a list have none. */
  readonly label: string;
  /** It starts a line or follows the end of a label, and is not in the middle of a sentence. */
  readonly isStated: boolean;
  /** Nothing but a request comes before it, or before its list. */
  readonly isFirst: boolean;
  /** Its line has other words, and `next` follows it in its clause, which has this `end`. */
  readonly isAmongWords: boolean;
  readonly next: Piece | undefined;
  readonly end: Piece | undefined;
  readonly isInRequest: boolean;
  /** It is the 5 of "5 squared is 25", or the 3 of "width 3 and height 4 is 12". */
  readonly isSubject: boolean;
  /** It is the 2 of "3 is more than 2". */
  readonly isAside: boolean;
}

const isNoNumber = oneOf("nan inf infinity none null undefined");
const isVerdict = oneOf("impossible possible error invalid");
const isJoint = oneOf("and or x");
const isFiller = oneOf("equal to about approximately exactly rs");
const isPreposition = oneOf(
  "of in among than then from to till until for between by with under below above over least most",
);
const isOperator = oneOf("+ - * / % ^ x × ÷ ·");
const isOrdinal = oneOf("st nd rd th");
const isPrecision = oneOf("decimal decimals dp");
const isUnit = oneOf("m cm mm km ft ^");
const isDeterminer = oneOf("a an the any me your first second");
const isDash = oneOf("- − –");

/** What follows one of these labels is no result. */
const NO_RESULT = /^((the (number|value) )?you (have )?(entered|typed|chose|gave me)|(for )?example)$/;

interface Place {
  readonly before: Clause | undefined;
  readonly clause: Clause;
  readonly after: Clause | undefined;
}

function isValueAt({ pieces, isRequest, end }: Clause, at: number): boolean {
  const [before, piece, next] = [pieces[at - 1], pieces[at], pieces[at + 1]];
  if (piece.kind === "number") {
    const isPower = isUnit(before) && !piece.isSpaced && /^[23]$/.test(piece.text) && next?.lower !== "s";
    return !isPower && !(isPrecision(next) && isPreposition(before));
  }
  if (isVerdict(piece)) return pieces.length === 1 && !end;
  if (piece.lower !== "no") return isTruth(piece) || isNoNumber(piece);
  // It may be short for "number", or be the no of "there are no gaps".
  if ([next, pieces[at + 2]].some(oneOf("of")) || isArticle(before)) return false;
  if ((isRequest || end) && next?.text === ".") return false;
  if (isRequest && (at === 1 || isDeterminer(before))) return false;
  return piece.text !== "no" || next?.kind !== "word" || isJoint(next) || isTruth(next);
}

function startsWithValue(clause: Clause | undefined): boolean {
  const at = clause?.pieces.findIndex((piece) => piece.kind !== "sign" && !isFiller(piece)) ?? -1;
  return at >= 0 && isValueAt(clause!, at);
}

/** Whether it is the left side of 2 + 3 = 5. */
function isSum({ pieces, end }: Clause): boolean {
  const isTerm = (piece: Piece, at: number): boolean =>
    piece.kind === "number" &&
    at > 0 &&
    (isOperator(pieces[at - 1]) || (!piece.isSpaced && piece.text[0] === "-"));
  const isPlain = pieces.every((piece) => piece.kind !== "word" || isOperator(piece));
  return end !== undefined && !isColon(end) && isPlain && pieces.some(isTerm);
}

/** "Sum - 5" is 5, but in "Sum: - 5" nobody can tell a dash from a minus. */
function spoiled({ pieces }: Clause, at: number): string {
  const [before, { text }] = [pieces[at - 1], pieces[at]];
  const negation = pieces.slice(Math.max(0, at - 3), at).findLast((piece) => !isFiller(piece));
  if (isNegation(negation) || negation?.lower === "minus") return `${negation!.text} ${text}`;
  return at === 1 && isDash(before) ? `${before.text} ${text}` : text;
}

function isInLabel({ clause, after }: Place, at: number, value: Value, leadsToValue: boolean): boolean {
  const { pieces, end, isRequest } = clause;
  const { next, isStated, isAside } = value;
  const isNumber = value.piece.kind === "number";
  const followsVerb = isRequest && at < 4 && pieces.slice(1, at).every(isDeterminer);
  if ((isRequest && isNumber && isAside) || (followsVerb && next?.kind === "word")) return true;
  if (isNegation(next) || (!next && isVerb(end) && isNegation(after?.pieces[0]))) return isNumber;
  if (!end) return false;
  if (isOrdinal(next) && !next!.isSpaced) return true;
  if (!isStated) return !isVerb(end) || leadsToValue || isAside || after?.pieces.length === 0;
  if (!isNumber || isQuestionMark(end)) return false;
  // Nothing came of "5 squared is".
  if (!isColon(end) && end.text !== ">") return value.isFirst && !after?.end && after?.pieces.length === 0;
  // These are "[1]: " and "2 numbers: ", but not the 12 of 12:30.
  if (next?.kind === "word") return at === 0 && value.isFirst;
  return pieces.length < 4 && !hasWord(pieces) && (after?.pieces[0]?.isSpaced ?? true);
}

/** Gives a label from its first word on, less its numbers. */
function wordingOf({ pieces }: Clause): string[] {
  const start = pieces.findIndex(({ kind }) => kind === "word");
  return start < 0 ? [] : pieces.slice(start).flatMap(({ kind, lower }) => (kind === "number" ? [] : lower));
}

function* valuesIn(place: Place, isAmongWords: boolean): Generator<Value> {
  const { before, clause, after } = place;
  const { pieces, end, isRequest } = clause;
  if (!pieces.some((_, at) => isValueAt(clause, at))) return;
  const leadsToValue = end !== undefined && startsWithValue(after);
  if (leadsToValue && isSum(clause)) return;
  const isOpening = !before || before.isRequest;
  const heading = before?.end ? wordingOf(before) : [];
  // In "Max: 5 Min: 1" both are values, and in "Number: 5 squared is 25" only one is.
  const isSubject = leadsToValue && (isOpening || before.end?.lower !== end.lower);
  let words: string[] = [];
  let last: Value | undefined;
  let isEntry = false;
  for (const [at, piece] of pieces.entries()) {
    if (!isValueAt(clause, at)) {
      const isLink = last ? isJoint(piece) : words.length === 0 && isFiller(piece);
      if (piece.kind === "word" && !isLink) words.push(piece.lower);
      continue;
    }
    const list = words.length === 0 ? last : undefined;
    const isStated = list?.isStated ?? words.length === 0;
    const isListedAside = list?.isAside && pieces[at - 1].kind !== "number";
    const value: Value = {
      piece,
      text: spoiled(clause, at),
      label: (isStated && !list ? heading : words).join(" "),
      isStated,
      isFirst: isStated && isOpening,
      isAmongWords,
      next: pieces[at + 1],
      end,
      isInRequest: isRequest,
      isSubject: isStated ? isSubject : pieces.at(-1)!.lower === "and" && after?.end !== undefined,
      isAside: !isStated && (isListedAside || isPreposition(pieces[at - 1])),
    };
    const isEntered: boolean = list ? isEntry : NO_RESULT.test(value.label);
    if (!isEntered && !isInLabel(place, at, value, leadsToValue)) yield value;
    [last, words, isEntry] = [value, [], isEntered];
  }
}

/** A line of words alone, such as "Sorted:", is the label of a line of bare numbers below it. */
function headingOf(above: readonly Piece[], line: readonly Piece[]): Clause | undefined {
  if (hasWord(line) || isBullet(line[1]) || above.some(({ kind }) => kind === "number")) return undefined;
  const last = [...clausesOf(above)].findLast(({ pieces }) => hasWord(pieces));
  return last && !last.isRequest ? { ...last, end: above.at(-1) } : undefined;
}

export function* valuesOn(line: readonly Piece[], above: readonly Piece[]): Generator<Value> {
  const isAmongWords = line.some((piece) => piece.kind === "word" && !isTruth(piece));
  let [before, clause]: (Clause | undefined)[] = [headingOf(above, line)];
  for (const after of clausesOf(line)) {
    if (clause) yield* valuesIn({ before, clause, after }, isAmongWords);
    [before, clause] = [clause ?? before, after];
  }
  yield* valuesIn({ before, clause: clause!, after: undefined }, isAmongWords);
}
