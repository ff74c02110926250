import { createInterface } from "node:readline";
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const lines = [];
for await (const line of createInterface({ input: process.stdin })) lines.push(line);
console.log(sumOf(lines.join(" ")));
