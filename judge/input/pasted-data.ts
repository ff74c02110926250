// The data among the lines that were copied from under one heading of a page.
import { isProse } from "./headings.ts";

export type Lines = readonly string[];

export const isBlank = (line: string): boolean => line.trim() === "";

const isFence = (line: string): boolean => /^```\w*\s*$/.test(line);

/** HackerRank says beside each line what it is, in a second column. */
function firstColumn(lines: Lines): Lines {
  const column = /^STDIN\s+(?=Function)/i.exec(lines[0] ?? "")?.[0].length;
  if (column === undefined || !lines[1]?.startsWith("---")) return lines;
  // A line with no remark may run on into that column.
  const ends = (line: string): boolean => line.slice(column - 2, column) === "  ";
  return lines.slice(2).map((line) => (ends(line) ? line.slice(0, column) : line).split("→")[0].trimEnd());
}

/** Drops the empty lines before it, and the fences of Markdown. */
export function dataOf(lines: Lines): Lines {
  const start = lines.findIndex((line) => !isBlank(line));
  if (start < 0) return [];
  const rest = lines.slice(start);
  const end = isFence(rest[0]) ? rest.findIndex((line, at) => at > 0 && isFence(line)) : -1;
  return end > 0 ? rest.slice(1, end) : firstColumn(rest);
}

/**
 * An answer, up to the first sentence after it. AtCoder's answers are no sentences, and its explanation may follow with
 * no empty line. Elsewhere an answer may well be "Case 1:" and then a sentence, so far less is cut.
 */
export function withoutExplanation(lines: Lines, isAtCoder: boolean): Lines {
  const firstGap = lines.findIndex(isBlank);
  // An answer that starts with a sentence may have more of them.
  const from = isProse(lines[0] ?? "") ? (isAtCoder && firstGap > 0 ? firstGap : lines.length) : 1;
  const hasEquations = lines[0]?.includes("=");
  const isFormula = (line: string): boolean => !hasEquations && line.includes("=");
  const isSentence = (line: string, at: number): boolean =>
    isProse(line) ||
    (isAtCoder &&
      ((firstGap > 0 && at > firstGap) || isFormula(line)) &&
      /\w.*[\w)]\.$/.test(line.trimEnd().slice(-80)));
  const sentence = lines.findIndex((line, at) => at >= from && isSentence(line, at));
  if (sentence < 0) return lines;
  const gap = lines.slice(0, sentence).findLastIndex(isBlank);
  const isSure = isAtCoder || /\P{ASCII}/u.test(lines[sentence]);
  if (!isSure && (gap < 0 || lines.slice(0, gap).some((line) => line.includes(":")))) return lines;
  let end = gap < 0 ? sentence : gap;
  // An explanation may start with a formula.
  while (end > 1 && (isBlank(lines[end - 1]) || isFormula(lines[end - 1]))) end--;
  return lines.slice(0, end);
}

/** A function's answer is JSON, so a line that starts with a word is the statement's. */
export function oneValue(lines: Lines): Lines {
  const end = lines.findIndex((line, at) => at > 0 && /^\s*(?!true|false|null)[\p{L}(（]/u.test(line));
  return end < 0 ? lines : lines.slice(0, end);
}
