// A part's blocks as passages.
import type { Passage } from "../statement.ts";
import type { Content } from "./parts.ts";
import { patternFor, sentencesIn } from "./words.ts";

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const asText = (text: string): Passage => ({ kind: "text", text: oneLine(text) });

function asBlock(text: string): Passage {
  const plain = text.replace(/(\\[A-Za-z]+)\$\$(?=[A-Za-z])/g, "$1 ").replace(/\$|\\[()]/g, "");
  const lines = plain.replace(/[\u00a0\u3000]/g, " ").split("\n");
  const filled = lines.map((line) => line.trimEnd());
  return { kind: "block", text: filled.join("\n").trim() };
}

export function passagesOf(block: Content): Passage[] {
  if (block.kind === "table") return block.rows.map((row) => asText(row.join(" | ")));
  return block.kind === "text" ? block.text.split("  \n").map(asText) : [asBlock(block.text)];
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

const [SOME_TESTS, ALL_TESTS] = [patternFor("someTests"), patternFor("allTests")];
const POINTS_COLUMN = /(?:^|\| )\\?(?:points|score|group|subtask|得点|配点)(?: \||$)/i;

/**
 * Leaves out what holds for only some tests. A list belongs to the sentence before it. Under a heading on scoring,
 * only the bounds that open the section, and those that are said to hold for all tests, are kept.
 */
export function forAllTests(blocks: readonly Content[], isScoring: boolean): Content[] {
  let scope: "opening" | "all" | "some" = "opening";
  return blocks.flatMap((block): Content[] => {
    if (block.kind === "table")
      return isScoring || POINTS_COLUMN.test(block.rows[0].join(" | ")) ? [] : [block];
    if (block.kind === "code") return isScoring && scope !== "all" ? [] : [block];
    const outer = scope;
    if (!block.isEntry && !isScoring && !RELATION.test(block.text)) scope = "opening";
    const lines = block.text.split("  \n").map((line) => {
      const kept = sentencesIn(oneLine(line)).filter((sentence) => {
        const isNamed = SOME_TESTS.test(sentence);
        if (ALL_TESTS.test(sentence) && !/\bworth\b|\bgroup \$?\d/i.test(sentence)) scope = "all";
        else if (isNamed) scope = "some";
        if (!isScoring) return scope !== "some";
        if (scope === "opening") return RELATION.test(sentence) && !SCORE.test(sentence);
        return scope === "all" && (block.isEntry || RELATION.test(sentence)) && !SCORE.test(sentence);
      });
      if (!isScoring && scope === "some" && kept.length > 0 && !/[:：]$/.test(line)) scope = outer;
      return kept.join("");
    });
    if (isScoring && scope === "opening" && lines.join("") === "") scope = "some";
    // An entry that names a subtask says nothing of the next entry.
    if (block.isEntry && !isScoring && outer !== "some" && !/[:：]$/.test(block.text)) scope = outer;
    return [{ ...block, text: lines.join("  \n") }];
  });
}

const SCORE = /\b(?:scores?|inputs? \d|tests? (?:cases? )?\$?\d)|\d\$? (?:points|marks)|\d\$? ?点|得点/i;
