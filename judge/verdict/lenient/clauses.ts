// A line is read clause by clause: "Enter 2 numbers: The sum is 5" has three.
import type { Piece } from "./pieces.ts";
import { endsLabel, isVerb, oneOf, startsRequest } from "./wording.ts";

export interface Clause {
  readonly pieces: Piece[];
  /** With this sign or verb it leads up to what follows, so it is a prompt or a label. */
  end?: Piece;
  /** It asks for input. */
  isRequest: boolean;
}

const isStop = oneOf(". ! 。");
const isPause = oneOf(", ; | ， and");

/** A request goes on after "that is". */
const isRelative = oneOf("that which it must should");

function startsAnew(line: readonly Piece[], at: number, { isRequest }: Clause): boolean {
  const [before, piece] = [line[at - 1], line[at]];
  if (piece.kind !== "word" || isVerb(piece) || isPause(piece)) return false;
  if (isStop(before)) return /^\p{Lu}/u.test(piece.text);
  return isPause(before) && !isRequest;
}

export function* clausesOf(line: readonly Piece[]): Generator<Clause> {
  let clause: Clause = { pieces: [], isRequest: false };
  for (const [at, piece] of line.entries()) {
    const asks = piece.kind === "word" && startsRequest(line, at);
    if (clause.pieces.length > 0 && (asks || startsAnew(line, at, clause))) {
      yield clause;
      clause = { pieces: [], isRequest: false };
    }
    clause.isRequest ||= asks;
    const goesOn = clause.isRequest && isVerb(piece) && isRelative(line[at - 1]);
    if (goesOn || !endsLabel(line, at)) clause.pieces.push(piece);
    else {
      clause.end = piece;
      yield clause;
      clause = { pieces: [], isRequest: false };
    }
  }
  yield clause;
}
