// The reference: a breadth-first search over pairs of cells.
import { readFileSync } from "node:fs";

/** The cells where a player can be after one turn, this one included. */
function reach(rows: string[], row: number, column: number): number[] {
  const cells: number[] = [];
  for (const down of [-1, 0, 1]) {
    for (const across of [-1, 0, 1]) {
      const there = rows[row + down]?.[column + across];
      if (there !== undefined && there !== "X") cells.push((row + down) * rows[0].length + column + across);
    }
  }
  return cells;
}

function fewestTurns(rows: string[]): number {
  const board = rows.join("");
  const size = board.length;
  const moves = rows.flatMap((text, row) => Array.from(text, (_, column) => reach(rows, row, column)));
  // A state is size * (A's cell) + (B's cell).
  const goal = board.indexOf("B") * size + board.indexOf("A");
  const queue = [board.indexOf("A") * size + board.indexOf("B")];
  const distance = new Int32Array(size * size).fill(-1);
  distance[queue[0]] = 0;
  for (const state of queue) {
    if (state === goal) return distance[state];
    const a = Math.floor(state / size);
    const b = state % size;
    for (const nextA of moves[a]) {
      for (const nextB of moves[b]) {
        const next = nextA * size + nextB;
        if (distance[next] !== -1 || nextA === nextB || (nextA === b && nextB === a)) continue;
        distance[next] = distance[state] + 1;
        queue.push(next);
      }
    }
  }
  return -1;
}

console.log(fewestTurns(readFileSync(0, "utf8").trim().split(/\s+/).slice(2)));
