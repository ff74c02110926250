// The data of a sample in copied text, where nothing but the words shows where it ends.
import { isProse } from "../../input/headings.ts";
import { dataOf, isBlank, oneValue, withoutExplanation, type Lines } from "../../input/pasted-data.ts";
import { katexFormulas } from "./copied-katex.ts";

const isSentence = (line: string): boolean =>
  /^\S*\s?\p{L}+,? .* .*[.:]$/u.test(line.slice(0, 300).trimEnd());

/** An explanation may start with a formula, whose tokens look like more lines of the answer. */
function beforeFormula(lines: Lines): Lines {
  const rest = lines.slice(1, 2000).join("\n").slice(0, 20_000);
  const [found] = katexFormulas(rest, ({ tex, tokens, end }) => {
    const after = /.*/y;
    after.lastIndex = end;
    return (
      (tokens > 1 && /[=≤<→(×_^]/.test(tex)) ||
      /^[,.]?\s?\p{L}{2}|^ ?[ぁ-鿿]|^-\p{L}|^,/u.test(after.exec(rest)![0])
    );
  });
  if (!found) return lines;
  const count = rest.slice(0, found.start).split("\n").length;
  return lines.slice(0, count > 1 && /\p{L}.*[ (]$/u.test(lines[count - 1]) ? count - 1 : count);
}

export interface Page {
  readonly isKatex: boolean;
  /** Its answers are no sentences, and an explanation may follow with no heading and no empty line. */
  readonly isAtCoder: boolean;
  readonly isFunction: boolean;
}

const JAPANESE = /[ぁ-鿿]/;
/** MathJax ends the line after a formula, so the sentence goes on in the next. */
const GOES_ON = /^(?:[.,]$|[.,]? [a-z]{2,} |, )/;

/** `isSure` is false where lines were cut that might be the answer's. */
export function answerIn(all: Lines, page: Page): { answer: Lines; rest: Lines; isSure: boolean } {
  const lines = dataOf(all);
  let answer = page.isFunction ? oneValue(lines) : withoutExplanation(lines, page.isAtCoder);
  if (page.isKatex) answer = answer.slice(0, beforeFormula(lines).length);
  const first = lines[0] ?? "";
  const explains = (line: string, at: number): boolean =>
    (JAPANESE.test(line) && !JAPANESE.test(first)) ||
    (isSentence(line) && (page.isAtCoder || isProse(line))) ||
    (!first.startsWith(" ") && GOES_ON.test(lines[at + 1] ?? "") && /\w/.test(line)) ||
    (page.isAtCoder &&
      /^[A-Z][a-z]+ ./.test(line) &&
      /[.:]\s*$/.test(
        lines
          .slice(at, at + 50)
          .join("\n")
          .split("\n\n")[0],
      ));
  const start = /[a-z]{2}:? /.test(first)
    ? -1
    : answer.slice(0, 5000).findIndex((line, at) => at > 0 && explains(line, at));
  if (start > 0) answer = answer.slice(0, start);
  // An empty answer leaves only its explanation.
  if (page.isAtCoder && isProse(first) && (isBlank(all[0]) || /[.。]$/.test(first)) && first.length > 25)
    answer = [];
  return { answer, rest: lines.slice(answer.length), isSure: start < 0 || page.isAtCoder };
}

/** Kattis has an input and its answer side by side, and a copy may have nothing between them. */
export function cutInTwo(all: Lines, isOneLine: boolean): { at: number; isSure: boolean } {
  const size = all.findLastIndex((line) => !isBlank(line)) + 1;
  const gaps = all.flatMap((line, at) => (isBlank(line) && at < size && !isBlank(all[at + 1]) ? at : []));
  if (gaps.length > 0)
    return { at: gaps.find((at) => all[at] === "\t") ?? gaps[0], isSure: gaps.length === 1 };
  if (isOneLine || size === 2) return { at: size - 1, isSure: size === 2 };
  // The first line often counts the others, or a line of zeros ends them.
  const counts = (all[0] ?? "").split(" ", 3).map(Number);
  const ends = counts.filter((count) => Number.isInteger(count) && count > 0 && count + 1 < size);
  const count = ends.find((each) => (size - 1) % each === 0);
  const zeros = all.findIndex(
    (line, at) => at > 0 && at < size - 1 && /^(?:0|-1)(?: 0| -1){0,9}$/.test(line),
  );
  const at = count
    ? size - count
    : zeros > 0
      ? zeros + 1
      : ends.length > 0
        ? ends.at(-1)! + 1
        : Math.ceil(size / 2);
  return { at, isSure: false };
}
