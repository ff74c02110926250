// The 2 of "Adding 2 numbers" may be a result or only part of a heading. So it counts against an output, but never for it.
import type { Value } from "./find-values.ts";
import type { Given } from "./pieces.ts";
import { isBullet, isPromptSign, isTitle, isVerb, oneOf } from "./wording.ts";

/** After these words, a sentence gives a result. */
const TELLS =
  /(\b(ha[sd]|have|contains?|includes|found|counted|got|gets?|gives|makes|takes|took|costs?|occurs|appears|you need|(an?|total)\b.* of|(comes|adds? up|equal|rounds) to|tiene|hay|tem|hat|contient)|[有是为])$/;
const isMeasure = oneOf(
  "and times years days hours minutes seconds degrees percent square sq units even odd digits vowels words m cm km kg h s c f",
);
const goesOnAfterNo = oneOf("it it's its the this that they there you because not");

const ACTIVITY = /^(?!remaining|resulting|missing|string)\w{3,}ing\b|ing (at|with)$/;

/** A program's own text has such numbers, whatever its input is. */
const ROUND = /^-?\d0{0,2}$/;

export function isInDoubt(values: readonly Value[], at: number, given: () => Given): boolean {
  const value = values[at];
  const { piece, label, next, isStated } = value;
  // In "2 hr 0 min", the words only part the values.
  const isAlone = [values[at - 1], values[at + 1]].every((other) => other?.piece.line !== piece.line);
  const goesOn = next?.kind === "word" && isAlone;
  if (piece.kind !== "number")
    return isStated ? goesOn && piece.text === "No" && !goesOnAfterNo(next) : goesOn || isVerb(value.end);
  if (TELLS.test(label) || !(ROUND.test(piece.text) || given().has(piece))) return false;
  const isCount = goesOn && !isMeasure(next);
  // These are "1. Add", and a prompt with its verb last, as in "2 Zahlen eingeben".
  if (isStated)
    return (
      label === "" &&
      value.isFirst &&
      value.isAmongWords &&
      (isBullet(next) || (isCount && piece.line === 1 && !value.end))
    );
  return value.isAside || ACTIVITY.test(label) || isTitle(label) || isPromptSign(next) || isCount;
}
