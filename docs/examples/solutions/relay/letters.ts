import { readFileSync } from "node:fs";

const [task, text] = readFileSync(0, "utf8").trim().split(" ");
const LETTERS = "abcdefghij";
const spell = (char: string): string | number =>
  task === "send" ? LETTERS[Number(char)] : LETTERS.indexOf(char);
console.log(Array.from(text, spell).join(""));
