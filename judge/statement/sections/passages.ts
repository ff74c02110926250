// A part's blocks as passages.
import { MOST_IN_SECTION } from "../document/shorten.ts";
import type { Passage } from "../statement.ts";
import type { Content, Part } from "./parts.ts";
import { patternFor, sentencesIn } from "./words.ts";

/** Japanese has no space where a line was wrapped. */
const oneLine = (text: string): string =>
  text
    .replace(/(?<=[\u3001-\u9fff])\n(?=[\u3001-\u9fff])/g, "")
    .replace(/\s+/g, " ")
    .trim();
const asText = (text: string): Passage => ({ kind: "text", text: oneLine(text) });

function asBlock(text: string): Passage {
  const plain = text
    .slice(0, MOST_IN_SECTION)
    .replace(/(\\[A-Za-z]+)\$\$(?=[A-Za-z])/g, "$1 ")
    .replace(/\$|\\[()]/g, "");
  const lines = plain.replace(/[\u00a0\u3000]/g, " ").split("\n");
  const filled = lines.map((line) => line.trimEnd());
  return { kind: "block", text: filled.join("\n").trim() };
}

/** A line break is kept where it is forced, and between two bounds or two lines of a format. */
function linesOf(text: string): string[] {
  return text.split("  \n").flatMap((run) => {
    const lines = run.split("\n");
    const isBound = (line: string): boolean => /^\$?[-−]?\d/.test(line) && RELATION.test(line);
    const isList = lines.length > 1 && lines.every((line) => isFormatLine(asText(line)));
    if (isList || !isBound(lines[0])) return isList ? lines : run;
    return run.split(/(?<=[\d$)}.]|\b[A-Za-z]) ?\n/);
  });
}

export function passagesOf(block: Content): Passage[] {
  if (block.kind === "table") return block.rows.map((row) => asText(row.join(" | ")));
  return block.kind === "text" ? linesOf(block.text).map(asText) : [asBlock(block.text)];
}

const RELATION = /[≤≥≦≧<>=≠∈]|\\(?:[lg]eq?q?|leqslant|neq?|[lg]t|in)(?![a-z])/;

/** Such a line has only names and dots, as in `A_1 A_2 ... A_N`. */
function isFormatLine({ kind, text }: Passage): boolean {
  if (kind !== "text" || RELATION.test(text)) return false;
  const outside = text.replace(/\$[^$]*\$|[_^]\{[^{}]*\}/g, " ");
  return (
    /^(?:[\s\d.:,_…⋯⋮・：]|[A-Za-z](?![A-Za-z]))*$/.test(outside.slice(0, 500)) && !/\$[.,:]$/.test(text)
  );
}

/** A format may be set as lines of formulas, or as one formula with rows. */
export function withFormats(passages: readonly Passage[]): Passage[] {
  const runs: (Passage | string[])[] = [];
  for (const passage of passages) {
    const last = runs.at(-1);
    if (!isFormatLine(passage)) runs.push(passage);
    else if (Array.isArray(last)) last.push(passage.text);
    else runs.push([passage.text]);
  }
  const rowsOf = (line: string): string =>
    line
      .replace(/\\begin\{array\}\{\w*\}|\\(?:begin|end)\{\w+\*?\}|&/g, " ")
      .split("\\\\")
      .map(oneLine)
      .join("\n");
  return runs.map((run) => (Array.isArray(run) ? asBlock(run.map(rowsOf).join("\n")) : run));
}

const [SOME_TESTS, ALL_TESTS, SCORE] = [patternFor("someTests"), patternFor("allTests"), patternFor("score")];
const POINTS_COLUMN = /^\\?(?:points|score|group|subtask|得点|配点)$/i;
const isForAll = (sentence: string): boolean => ALL_TESTS.test(sentence) && !SCORE.test(sentence);

/** Gives the block's passages, with only the sentences that are kept. */
function filtered(block: Content, keeps: (sentence: string) => boolean): Passage[] {
  return passagesOf(block).map(({ kind, text }) => ({
    kind,
    text: (kind === "text" ? sentencesIn(text) : [text]).filter(keeps).join("").trim(),
  }));
}

/** Leaves out each sentence on only some of the tests, with the list that it leads to. */
export function withoutSubtasks(blocks: readonly Content[]): Passage[] {
  let isInSubtask = false;
  return blocks.flatMap((block) => {
    if (block.kind === "table" && block.rows[0].some((cell) => POINTS_COLUMN.test(cell))) return [];
    return filtered(block, (sentence) => {
      const isNamed = SOME_TESTS.test(sentence) && !isForAll(sentence);
      const isListed = block.kind === "text" && (block.isEntry || /^\$?[-\d]/.test(sentence));
      if (isNamed) isInSubtask = /[:：] ?$/.test(sentence) || !RELATION.test(sentence);
      else if (!isListed || isForAll(sentence)) isInSubtask = false;
      return !isNamed && !isInSubtask;
    });
  });
}

/** It gives the rows of a table of subtasks, wherever that stands, and the entries of a section on scoring. */
export function subtasksIn({ role, blocks }: Part): Passage[] {
  const isOfSubtasks = (block: Content): boolean =>
    block.kind === "table"
      ? block.rows[0].some((cell) => POINTS_COLUMN.test(cell)) || role === "scoring"
      : role === "scoring";
  return blocks
    .filter(isOfSubtasks)
    .flatMap(passagesOf)
    .filter(({ text }) => RELATION.test(text));
}

/** Of a section on scoring, it gives the bounds that stand before the subtasks, or are said to hold for all tests. */
export function boundsForAll({ heading, blocks }: Part): Passage[] {
  // A heading with a number is that of one subtask.
  const isWhole = !/\d|^(?:Small|Medium)/.test(heading);
  const hasSubtasks = blocks.some((block) => block.kind === "table" || SOME_TESTS.test(block.text));
  let isKept = isWhole && (hasSubtasks || /constraints|limits/i.test(heading));
  return blocks.flatMap((block) => {
    if (block.kind !== "text") isKept = false;
    if (block.kind !== "text") return [];
    const isScored = (text: string): boolean => SOME_TESTS.test(text) || SCORE.test(text);
    // An entry may name its points after its bounds.
    if (block.isEntry && isScored(block.text)) isKept = false;
    return filtered(block, (sentence) => {
      if (isForAll(sentence)) isKept = isWhole;
      else if (isScored(sentence)) isKept = false;
      return isKept && (block.isEntry || RELATION.test(sentence));
    });
  });
}
