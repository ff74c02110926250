// A set of characters is told in words, or as a formula.
import { code } from "./markdown.ts";
import { latexText } from "./notation.ts";

const NAMED: Readonly<Record<string, string>> = {
  az: "lowercase English letters",
  AZ: "uppercase English letters",
  "09": "digits",
};
const BLANKS: Readonly<Record<string, string>> = { " ": "spaces", "\t": "tabs" };
const SHORTEST_SPAN = 5;

/** Each is one character, or the first and the last of some that follow each other. */
function spansOf(chars: string): string[] {
  const runs: string[] = [];
  for (const char of new Set(chars)) {
    const last = runs.at(-1);
    if (last?.charCodeAt(last.length - 1) === char.charCodeAt(0) - 1) runs[runs.length - 1] += char;
    else runs.push(char);
  }
  return runs.flatMap((run) => (run.length < SHORTEST_SPAN ? Array.from(run) : run[0] + run.slice(-1)));
}

const isVisible = (char: string): boolean => /[^\s\p{C}]/u.test(char);
const pointOf = (char: string): string =>
  `U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

export function charsInWords(chars: string): string[] {
  const one = (char: string): string => (isVisible(char) ? code(char) : pointOf(char));
  return spansOf(chars).map((span) => {
    const word = NAMED[span] ?? BLANKS[span];
    return word ?? (span.length === 1 ? one(span) : `the characters from ${one(span[0])} to ${one(span[1])}`);
  });
}

export function charsInLatex(chars: string): string {
  const one = (char: string): string =>
    isVisible(char) ? latexText("texttt", char) : latexText("text", pointOf(char));
  return `\\{${spansOf(chars)
    .map((span) => Array.from(span, one).join(", \\dots, "))
    .join(", ")}\\}`;
}
