// The few words and signs by which prompts and labels are known. The signs serve every language.
import type { Piece } from "./pieces.ts";

type Test = (piece: Piece | undefined) => boolean;

export function oneOf(list: string): Test {
  const texts = new Set(list.split(" "));
  return (piece) => piece !== undefined && texts.has(piece.lower);
}

export const isColon = oneOf(": :- ：");
export const isQuestionMark = oneOf("? ？ ؟");
const isPointer = oneOf("= ＝ ≈ -> --> ---> => ==> ===> →");
const isAngle = oneOf("> >> >>>");
export const isVerb = oneOf(
  "is are was were be equals it's that's ist sind es son est sont é è är er равна равно равен",
);

/** Whether a label or a prompt ends with the piece at this place. The > in 3 > 2 ends none. */
export function endsLabel(line: readonly Piece[], at: number): boolean {
  const piece = line[at];
  if (piece.kind !== "sign") return isVerb(piece);
  if (isAngle(piece)) return line[at - 1]?.kind !== "number" || !piece.isSpaced;
  return isColon(piece) || isQuestionMark(piece) || isPointer(piece);
}

const asksAnywhere = oneOf("enter press please");
const asksAtStart = oneOf("input type give provide insert choose select write");

/** Whether a request such as "Enter a number" starts at this place. */
export function startsRequest(line: readonly Piece[], at: number): boolean {
  if (asksAnywhere(line[at])) return true;
  const isFirst = at === 0 || line[at - 1].kind !== "word" || /^\p{Lu}/u.test(line[at].text);
  return isFirst && asksAtStart(line[at]) && !isVerb(line[at + 1]);
}

/** One of these makes a request a pause at the end. */
export const isLeaving = oneOf("press hit exit close continue");
export const isArticle = oneOf("a an the");
export const isNegation = oneOf(
  "not non never neither nor cannot isn't aren't wasn't can't doesn't don't isn’t isnt nicht kein keine pas не !=",
);
export const isBullet = oneOf(". )");
/** A prompt may end in one of these, but so may a value. */
export const isPromptSign = oneOf("> >> - –");
export const isTitle = (label: string): boolean =>
  /\b(task|exercise|lab|question|problem|assignment|homework|program|part|week|test|case|version|v|chapter|sheet|attempt|step|option)$/.test(
    label,
  );
export const isTruth = oneOf("yes no true false");

export const hasWord = (pieces: readonly Piece[]): boolean => pieces.some(({ kind }) => kind === "word");
