import { readFileSync } from "node:fs";

const [, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const seen = new Map<number, number>();
let pairs = 0;
for (const number of numbers) {
  const earlier = seen.get(number) ?? 0;
  pairs += earlier;
  seen.set(number, earlier + 1);
}
console.log(pairs);
