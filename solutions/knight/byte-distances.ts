// Wrong: it keeps distances in bytes, and the longest answers do not fit in one.
import { goalCell, nextStates, start, stateCount } from "./_board.ts";

const distance = new Uint8Array(stateCount);
const seen = new Uint8Array(stateCount);
const queue = [start];
seen[start] = 1;
for (const state of queue) {
  for (const next of nextStates(state)) {
    if (seen[next]) continue;
    seen[next] = 1;
    distance[next] = distance[state] + 1;
    queue.push(next);
  }
}
const arrival = queue.find((state) => state >> 1 === goalCell);
console.log(arrival === undefined ? -1 : distance[arrival]);
