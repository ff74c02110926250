// Too slow for long lists.
import { readFileSync } from "node:fs";

const [, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log(numbers.reduce((pairs, a, at) => pairs + numbers.slice(0, at).filter((b) => a === b).length, 0));
