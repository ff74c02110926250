// One winding corridor, with the players at its ends and a single niche in which they can pass.
import { args, random } from "knight-judge/kit";

const size = Number(args[0]);
const STEPS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across]));

function around(cell: number): number[] {
  const places = STEPS.map(([down, across]) => [Math.floor(cell / size) + down, (cell % size) + across]);
  const inside = places.filter((place) => place.every((at) => at >= 0 && at < size));
  return inside.map(([row, column]) => row * size + column).filter((other) => other !== cell);
}

/** A walk that never comes next to itself, so it has no short cuts. */
function corridor(): number[] {
  const cells = [random.int(0, size * size - 1)];
  for (;;) {
    const behind = new Set(cells.slice(0, -1));
    const open = around(cells.at(-1)!).filter(
      (cell) => ![cell, ...around(cell)].some((near) => behind.has(near)),
    );
    if (open.length === 0) return cells;
    cells.push(random.pick(open));
  }
}

const path = Array.from({ length: 300 }, corridor).reduce((a, b) => (a.length >= b.length ? a : b));
const board = Array.from({ length: size * size }, (_, cell): string => (path.includes(cell) ? "." : "X"));
board[random.pick(around(path[3]).filter((cell) => board[cell] === "X"))] = ".";
board[path[0]] = "A";
board[path.at(-1)!] = "B";

console.log(`${size} ${size}`);
for (let row = 0; row < size; row++) console.log(board.slice(row * size, (row + 1) * size).join(""));
