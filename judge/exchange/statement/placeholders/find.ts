// This finds what looks like a placeholder in a statement, and says what kind of text it stands in.
import MarkdownIt from "markdown-it";
import { formulaAt } from "../../../statement/index.ts";

export type Setting = "text" | "formula" | "code";

export interface Found {
  readonly start: number;
  readonly end: number;
  /** It is what stands between the braces, without the spaces at its ends. */
  readonly name: string;
  readonly setting: Setting;
  readonly isClosed: boolean;
}

interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly setting: Setting;
}

/** In a formula and in LaTeX, a backslash takes the next character with it. */
const IN_ANY = /\\[^]|\{\{[ \t]*([\p{L}_][^{}\n,$\\]{0,80})\}(\}?)/gu;
const IN_CODE = /\{\{[ \t]*([\p{L}_][^{}\n,$\\]{0,80})\}(\}?)/gu;

const MATH_ENVIRONMENT = "(?:equation|align|alignat|gather|multline|flalign|eqnarray|displaymath|math)\\*?";

/** Whether a formula starts at `opening` is left to the rule by which the statement is printed. */
const MARKDOWN = new RegExp(
  [
    /(?<comment><!--[^]*?(?:-->|$))/,
    /(?<code>(?<!`)(?<ticks>`+)(?!`)(?:(?!\n\s*\n)[^])+?(?<!`)\k<ticks>(?!`)|<(?<tag>pre|code)\b[^]*?<\/\k<tag>>)/,
    /(?<opening>\$|\\[([])/,
    /\\[^]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const LATEX = new RegExp(
  [
    /(?<comment>%.*|\\begin\{comment\}[^]*?\\end\{comment\})/.source,
    /(?<code>\\begin\{(?<block>[vV]erbatim\*?|lstlisting|minted|alltt)\}[^]*?\\end\{\k<block>\}|\\(?:verb\*?|lstinline)(?<mark>[^a-zA-Z\s{[]).*?\k<mark>|\\(?:texttt|t)(?=\{)\{(?:\\.|[^{}\\]|\{\{[^{}]*\}\}|\{[^{}]*\})*\})/
      .source,
    `(?<formula>\\$\\$[^]+?\\$\\$|\\$(?:\\\\[^]|[^$\\\\])+\\$|\\\\\\([^]*?\\\\\\)|\\\\\\[[^]*?\\\\\\]|\\\\begin\\{(?<math>${MATH_ENVIRONMENT})\\}[^]*?\\\\end\\{\\k<math>\\})`,
    /\\[^]/.source,
  ].join("|"),
  "g",
);

/** Only a displayed formula goes on past its paragraph. */
function formulaLength(text: string, at: number): number | undefined {
  const found = formulaAt(text, at);
  const isCut = found && !found.isDisplayed && /\n\s*\n|\n *[-*+] /.test(found.tex);
  return isCut ? undefined : found?.length;
}

/** A comment is in none of them. */
function stretchesIn(text: string, from: number, to: number, pattern: RegExp): Stretch[] {
  const stretches: Stretch[] = [];
  const part = text.slice(from, to);
  let start = from;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(part); match; match = pattern.exec(part)) {
    const { comment, code, formula, opening } = match.groups ?? {};
    const length = opening ? formulaLength(part, match.index) : (comment ?? code ?? formula)?.length;
    if (length === undefined) continue;
    pattern.lastIndex = match.index + length;
    stretches.push({ start, end: from + match.index, setting: "text" });
    start = from + pattern.lastIndex;
    if (!comment)
      stretches.push({ start: from + match.index, end: start, setting: code ? "code" : "formula" });
  }
  return [...stretches, { start, end: to, setting: "text" }];
}

/** Only a parser can tell an indented block of code from the rest of a list's entry. */
function markdownStretches(text: string): Stretch[] {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), ({ 0: end, index }) => index + end.length)];
  const stretches: Stretch[] = [];
  let done = 0;
  for (const { type, map, info } of new MarkdownIt({ html: true }).disable("inline").parse(text, {})) {
    if (!map || (type !== "fence" && type !== "code_block")) continue;
    const [start, end] = map.map((line) => starts[line] ?? text.length);
    stretches.push(...stretchesIn(text, done, start, MARKDOWN), {
      start,
      end,
      setting: info.trim() === "math" ? "formula" : "code",
    });
    done = end;
  }
  return [...stretches, ...stretchesIn(text, done, text.length, MARKDOWN)];
}

/** In a formula, \text and its like hold text again. A formula inside them would need its own dollar signs. */
export function isInTextCommand(before: string): boolean {
  return /\\(?:text(?:rm|bf|it|tt|sf)?|mbox)\{[^{}$]*$/.test(before);
}

/** They come in the order of the text. Not each of them is a placeholder, since formulas and code have braces of their own. */
export function findBraces(text: string, kind: "md" | "tex"): Found[] {
  if (!text.includes("{{")) return [];
  const stretches = kind === "md" ? markdownStretches(text) : stretchesIn(text, 0, text.length, LATEX);
  return stretches.flatMap(({ start, end, setting }) =>
    Array.from(text.slice(start, end).matchAll(setting === "code" ? IN_CODE : IN_ANY)).flatMap(
      ({ 0: whole, 1: name, 2: closing, index }) => {
        const at = start + index;
        const line = text.slice(Math.max(start, at - 200), at);
        const isComment = kind === "tex" && setting === "formula" && /(?<!\\)%.*$/.test(line);
        if (name === undefined || isComment) return [];
        return { start: at, end: at + whole.length, name: name.trim(), setting, isClosed: closing !== "" };
      },
    ),
  );
}

/** People also hide a remark in the definition of a link that leads nowhere. */
const LINK_AS_COMMENT = /^ {0,3}\[[^\]\n]*\]: *(?:#|<>) +[("'](?:(?!\n\s*\n)[^])*?[)"'] *$/gm;

export function withoutComments(markdown: string): string {
  return markdownStretches(markdown)
    .map(({ start, end }) => markdown.slice(start, end))
    .join("")
    .replace(LINK_AS_COMMENT, "");
}
