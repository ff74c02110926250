// Where a formula stands in Markdown.

export interface FoundFormula {
  readonly tex: string;
  readonly isDisplayed: boolean;
  readonly length: number;
}

/** Text in a formula may hold a formula of its own. */
const TEXT = String.raw`\\text\w{0,2}\{[^{}]*\}`;
const FORMULA = new RegExp(
  [
    String.raw`\${3}(?<triple>[^$]+)\${3}`,
    String.raw`\$\$(?<displayed>(?:[^$\\]|\\[^]|\$(?!\$)){1,5000})\$\$`,
    String.raw`\$\x60(?<quoted>[^\x60$]+)\x60\$`,
    String.raw`\$(?<inline>(?:${TEXT}|[^$\\\x60]|(?!${TEXT})\\[^]){1,2000})\$`,
    String.raw`\\\((?<round>(?:[^\\]|\\[^()]){1,2000})\\\)`,
    String.raw`(?<=^|\n)\\\[(?<square>(?:[^\\]|\\[^\]]){1,5000})\\\](?= *(?:\n|$))`,
  ].join("|"),
  "y",
);

export function formulaAt(text: string, at: number): FoundFormula | undefined {
  FORMULA.lastIndex = at;
  const match = FORMULA.exec(text);
  if (!match) return undefined;
  const { triple, displayed, quoted, inline, round, square } = match.groups!;
  // Between two prices there is no formula.
  const isPrice =
    /^\d[^<=\\^_]*$/.test(inline) && (/\s$/.test(inline) || /\d/.test(text[FORMULA.lastIndex] ?? ""));
  const tex = triple ?? displayed ?? quoted ?? inline ?? round ?? square;
  if (isPrice || tex.trim() === "") return undefined;
  return { tex, isDisplayed: (displayed ?? square) !== undefined, length: match[0].length };
}

/** `change` is given each formula with its signs, and what it returns stands in its place. */
export function replaceFormulas(
  text: string,
  change: (whole: string, found: FoundFormula) => string,
): string {
  const start = /\\[^([]|[$\\]/g;
  let [result, done] = ["", 0];
  for (let match = start.exec(text); match; match = start.exec(text)) {
    const found = match[0].length === 1 ? formulaAt(text, match.index) : undefined;
    if (!found) continue;
    start.lastIndex = match.index + found.length;
    result += text.slice(done, match.index) + change(text.slice(match.index, start.lastIndex), found);
    done = start.lastIndex;
  }
  return result + text.slice(done);
}
