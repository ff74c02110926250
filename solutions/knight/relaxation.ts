// Too slow: Bellman-Ford, which sweeps over all states once for each state.
import { goalCell, nextStates, start, stateCount } from "./_board.ts";

const distance = new Float64Array(stateCount).fill(Infinity);
const successors = Array.from(distance, (_, state) => nextStates(state));
distance[start] = 0;
for (let sweep = 1; sweep < stateCount; sweep++) {
  for (let state = 0; state < stateCount; state++) {
    for (const next of successors[state]) distance[next] = Math.min(distance[next], distance[state] + 1);
  }
}
const fewest = Math.min(distance[2 * goalCell], distance[2 * goalCell + 1]);
console.log(fewest === Infinity ? -1 : fewest);
