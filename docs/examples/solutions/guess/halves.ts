import { createInterface } from "node:readline";

let [low, high] = [1, 1000];
const middle = (): number => (low + high) >> 1;

console.log(middle());
for await (const reply of createInterface({ input: process.stdin })) {
  if (reply === "correct") break;
  [low, high] = reply === "higher" ? [middle() + 1, high] : [low, middle() - 1];
  console.log(middle());
}
