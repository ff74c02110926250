// Wrong: it visits each cell once, though a cell may be needed again as the other piece.
import { goalCell, nextStates, start } from "./_board.ts";

const distance = new Map([[start >> 1, 0]]);
const queue = [start];
for (const state of queue) {
  for (const next of nextStates(state)) {
    if (distance.has(next >> 1)) continue;
    distance.set(next >> 1, distance.get(state >> 1)! + 1);
    queue.push(next);
  }
}
console.log(distance.get(goalCell) ?? -1);
