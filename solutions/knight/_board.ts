// Shared by the other solutions. A name that starts with _ is a helper, and is not judged.
import { readFileSync } from "node:fs";

const [, columns, ...rows] = readFileSync(0, "utf8").trim().split(/\s+/);

export const height = rows.length;
export const width = Number(columns);
export const board = rows.join("");

/** A state is 2 * cell + piece, where the piece is 0 for the knight and 1 for the mini-bishop. */
export const stateCount = 2 * board.length;
export const start = 2 * board.indexOf("S");
export const goalCell = board.indexOf("G");

const ROW_STEPS = [
  [-2, -2, -1, -1, 1, 1, 2, 2],
  [-1, -1, 1, 1],
];
const COLUMN_STEPS = [
  [-1, 1, -2, 2, -2, 2, -1, 1],
  [-1, 1, -1, 1],
];

/** The cells that a piece can move to. */
export function targets(cell: number, piece: number): number[] {
  const found: number[] = [];
  for (let move = 0; move < ROW_STEPS[piece].length; move++) {
    const row = Math.floor(cell / width) + ROW_STEPS[piece][move];
    const column = (cell % width) + COLUMN_STEPS[piece][move];
    if (row >= 0 && row < height && column >= 0 && column < width) found.push(row * width + column);
  }
  return found;
}

/** The piece after landing on a cell; and, as the change undoes itself, the piece before. */
export function changed(cell: number, piece: number): number {
  return board[cell] === "R" ? 1 - piece : piece;
}

export function nextStates(state: number): number[] {
  return targets(state >> 1, state & 1).map((cell) => 2 * cell + changed(cell, state & 1));
}
