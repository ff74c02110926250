// Too slow: for each number of turns, it works out afresh every state that can be reached in so many.
import { goal, nextStates, start } from "./_board.ts";

function reachableIn(turns: number): Set<number> {
  return turns === 0 ? new Set([start]) : new Set([...reachableIn(turns - 1)].flatMap(nextStates));
}

function fewestTurns(): number {
  for (let turns = 1; ; turns++) {
    const states = reachableIn(turns);
    if (states.has(goal)) return turns;
    if (states.size === reachableIn(turns - 1).size) return -1;
  }
}

console.log(fewestTurns());
