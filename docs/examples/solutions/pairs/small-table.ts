// Wrong for integers above 100.
import { readFileSync } from "node:fs";

const [, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const seen = new Int32Array(101);
console.log(numbers.reduce((pairs, number) => pairs + seen[number]++, 0));
