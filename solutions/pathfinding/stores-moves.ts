// Too hungry: it first writes down every turn from every state, with four numbers for each.
import { nextStates, search, size } from "./_board.ts";

const turns = Array.from({ length: size * size }, (_, state) => {
  const targets = nextStates(state);
  const table = new Float64Array(4 * targets.length);
  targets.forEach((next, index) => table.set([next, state, Math.floor(next / size), next % size], 4 * index));
  return table;
});

console.log(search((state) => turns[state].filter((_, index) => index % 4 === 0)));
