// A*, guided by how far each player would have to go alone, with a bucket for each estimate.
import { goal, homeOfA, homeOfB, nextStates, size, start, stepsFrom } from "./_board.ts";

const [leftForA, leftForB] = [stepsFrom(homeOfB), stepsFrom(homeOfA)];

function atLeast(state: number): number {
  return Math.max(leftForA[Math.floor(state / size)], leftForB[state % size]);
}

function fewestTurns(): number {
  if (atLeast(start) === Infinity) return -1;
  const distance = new Float64Array(size * size).fill(Infinity);
  const buckets: number[][] = [];
  distance[start] = 0;
  buckets[atLeast(start)] = [start];
  for (let estimate = 0; estimate < buckets.length; estimate++) {
    for (let state; (state = buckets[estimate]?.pop()) !== undefined;) {
      if (state === goal) return distance[state];
      if (distance[state] + atLeast(state) < estimate) continue;
      for (const next of nextStates(state)) {
        if (distance[next] <= distance[state] + 1) continue;
        distance[next] = distance[state] + 1;
        (buckets[distance[next] + atLeast(next)] ??= []).push(next);
      }
    }
  }
  return -1;
}

console.log(fewestTurns());
