import { readFileSync } from "node:fs";

const [size, ...goal] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

export const MOVES = [1, -1, 2, -2].flatMap((down) =>
  [1, -1].map((sign) => [down, sign * (3 - Math.abs(down))]),
);

/** A shortest route, trying the moves in the order given. */
export function route(moves: number[][]): string[] {
  const routes = new Map([["1 1", [] as string[]]]);
  for (const [cell, steps] of routes) {
    const [row, column] = cell.split(" ").map(Number);
    for (const next of moves.map(([down, across]) => [row + down, column + across])) {
      const name = next.join(" ");
      if (next.every((at) => at >= 1 && at <= size) && !routes.has(name)) routes.set(name, [...steps, name]);
    }
  }
  return routes.get(goal.join(" ")) ?? [];
}

export function print(cells: string[]): void {
  console.log([cells.length, ...cells].join("\n"));
}
