// Searches from both ends, always growing the smaller frontier, until the two meet.
import { changed, goalCell, nextStates, start, stateCount, targets } from "./_board.ts";

function earlierStates(state: number): number[] {
  const piece = changed(state >> 1, state & 1);
  return targets(state >> 1, piece).map((cell) => 2 * cell + piece);
}

function fewestMoves(): number {
  const sides = [
    { mark: 1, frontier: [start], neighbours: nextStates },
    { mark: 2, frontier: [2 * goalCell, 2 * goalCell + 1], neighbours: earlierStates },
  ];
  const reachedBy = new Uint8Array(stateCount);
  for (const { mark, frontier } of sides) for (const state of frontier) reachedBy[state] = mark;
  for (let moves = 1; sides.every(({ frontier }) => frontier.length > 0); moves++) {
    const side = sides[sides[0].frontier.length <= sides[1].frontier.length ? 0 : 1];
    const grown: number[] = [];
    for (const state of side.frontier) {
      for (const next of side.neighbours(state)) {
        if (reachedBy[next] === side.mark) continue;
        if (reachedBy[next] !== 0) return moves;
        reachedBy[next] = side.mark;
        grown.push(next);
      }
    }
    side.frontier = grown;
  }
  return -1;
}

console.log(fewestMoves());
