// Shared by the other solutions. A name that starts with _ is a helper, and is not judged.
import { readFileSync } from "node:fs";

const [, columns, ...rows] = readFileSync(0, "utf8").trim().split(/\s+/);
const width = Number(columns);
const board = rows.join("");

export const size = board.length;
export const [homeOfA, homeOfB] = [board.indexOf("A"), board.indexOf("B")];

/** A state is size * (A's cell) + (B's cell). */
export const start = homeOfA * size + homeOfB;
export const goal = homeOfB * size + homeOfA;

function areNear(a: number, b: number): boolean {
  return (
    Math.abs(Math.floor(a / width) - Math.floor(b / width)) <= 1 && Math.abs((a % width) - (b % width)) <= 1
  );
}

const cells = Array.from(board, (_, cell) => cell);

/** For each cell, where a player on it can be after one turn. */
export const moves = cells.map((cell) =>
  cells.filter((other) => board[other] !== "X" && areNear(cell, other)),
);

export function nextStates(state: number): number[] {
  const [a, b] = [Math.floor(state / size), state % size];
  const states: number[] = [];
  for (const nextA of moves[a]) {
    for (const nextB of moves[b]) {
      if (nextA !== nextB && (nextA !== b || nextB !== a)) states.push(nextA * size + nextB);
    }
  }
  return states;
}

/** How many steps a player alone needs to each cell; Infinity where there is no way. */
export function stepsFrom(home: number): number[] {
  const steps = cells.map((cell) => (cell === home ? 0 : Infinity));
  const queue = [home];
  for (const cell of queue) {
    for (const next of moves[cell]) {
      if (steps[next] !== Infinity) continue;
      steps[next] = steps[cell] + 1;
      queue.push(next);
    }
  }
  return steps;
}

/** Breadth-first search with any rule for a turn. */
export function search(turns: (state: number) => Iterable<number>): number {
  const distance = new Map([[start, 0]]);
  for (const [state, steps] of distance) {
    if (state === goal) return steps;
    for (const next of turns(state)) if (!distance.has(next)) distance.set(next, steps + 1);
  }
  return -1;
}
