// Too hungry: it keeps a copy of the whole route for every state.
import { goalCell, nextStates, start } from "./_board.ts";

function fewestMoves(): number {
  const routes = new Map([[start, Float64Array.of(start)]]);
  for (const [state, route] of routes) {
    if (state >> 1 === goalCell) return route.length - 1;
    for (const next of nextStates(state)) {
      if (routes.has(next)) continue;
      const longer = new Float64Array(route.length + 1).fill(next);
      longer.set(route);
      routes.set(next, longer);
    }
  }
  return -1;
}

console.log(fewestMoves());
