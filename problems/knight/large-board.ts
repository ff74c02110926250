// Boards of the largest size, each built to catch one kind of mistake.
import { args, random } from "knight-judge/kit";

const SIZE = 500;
const LAST = SIZE - 1;

function filled(redShare: number): string[][] {
  return Array.from({ length: SIZE }, () =>
    Array.from({ length: SIZE }, () => (random.chance(redShare) ? "R" : ".")),
  );
}

const BOARDS: Record<string, () => string[][]> = {
  // A plain knight's longest way.
  "far-corner"() {
    const board = filled(0);
    board[LAST][LAST] = "S";
    board[0][0] = "G";
    return board;
  },
  // The piece changes at every move.
  "all-red"() {
    const board = filled(1);
    board[0][0] = "S";
    board[LAST][LAST - 1] = "G";
    return board;
  },
  // Nearly every state is queued before the goal: twice as many as there are cells.
  "last-state"() {
    const board = filled(0.3);
    board[0][LAST] = "S";
    board[LAST][0] = "G";
    return board;
  },
};

console.log(`${SIZE} ${SIZE}`);
console.log(
  BOARDS[args[0]]()
    .map((row) => row.join(""))
    .join("\n"),
);
