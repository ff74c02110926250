// The reference: a breadth-first search over (cell, piece).
import { readFileSync } from "node:fs";

const KNIGHT_MOVES = [
  [-2, -1],
  [-2, 1],
  [-1, -2],
  [-1, 2],
  [1, -2],
  [1, 2],
  [2, -1],
  [2, 1],
];
const BISHOP_MOVES = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
const MOVES = [KNIGHT_MOVES, BISHOP_MOVES];

function fewestMoves(height: number, width: number, board: string): number {
  // A state is 2 * cell + piece, where the piece is 0 for the knight and 1 for the mini-bishop.
  const distance = new Int32Array(2 * board.length).fill(-1);
  const queue = [2 * board.indexOf("S")];
  distance[queue[0]] = 0;
  for (const state of queue) {
    const cell = state >> 1;
    const piece = state & 1;
    if (board[cell] === "G") return distance[state];
    for (const move of MOVES[piece]) {
      const row = Math.floor(cell / width) + move[0];
      const column = (cell % width) + move[1];
      if (row < 0 || row >= height || column < 0 || column >= width) continue;
      const target = row * width + column;
      const next = 2 * target + (board[target] === "R" ? 1 - piece : piece);
      if (distance[next] !== -1) continue;
      distance[next] = distance[state] + 1;
      queue.push(next);
    }
  }
  return -1;
}

const [height, width, ...rows] = readFileSync(0, "utf8").trim().split(/\s+/);
console.log(fewestMoves(Number(height), Number(width), rows.join("")));
