// Searches only half way. The way back from the goal is the way out with the players exchanged, so
// the search can stop as soon as it reaches a state whose mirror image it has reached too.
import { nextStates, size, start } from "./_board.ts";

function fewestTurns(): number {
  const distance = new Int32Array(size * size).fill(-1);
  const mirrored = (state: number): number => distance[(state % size) * size + Math.floor(state / size)];
  distance[start] = 0;
  for (let frontier = [start], turns = 1; frontier.length > 0; turns++) {
    const grown: number[] = [];
    for (const state of frontier) {
      for (const next of nextStates(state)) {
        if (distance[next] !== -1) continue;
        distance[next] = turns;
        grown.push(next);
      }
    }
    const met = grown.map(mirrored).filter((rest) => rest !== -1);
    if (met.length > 0) return turns + met.reduce((a, b) => Math.min(a, b));
    frontier = grown;
  }
  return -1;
}

console.log(fewestTurns());
