// This finds what looks like a placeholder in a statement, and says what kind of text it stands in.
import MarkdownIt from "markdown-it";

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

/** A dollar sign with a space on one side only, or a digit after the second, is a price. */
const MARKDOWN = new RegExp(
  [
    /(?<comment><!--[^]*?(?:-->|$))/,
    /(?<code>(?<!`)(?<ticks>`+)(?!`)(?:(?!\n\s*\n)[^])+?(?<!`)\k<ticks>(?!`)|<(?<tag>pre|code)\b[^]*?<\/\k<tag>>)/,
    /(?<formula>\$\$[^]+?\$\$|\$(?!\s)(?:\\[^]|(?!\n\s*\n)[^$\\])+(?<!\s)\$(?!\d)|\$ (?:\\.|[^$\\\n])+ \$(?!\d))/,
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

/** A comment is in none of them. */
function stretchesIn(text: string, from: number, to: number, pattern: RegExp): Stretch[] {
  const stretches: Stretch[] = [];
  let start = from;
  for (const { 0: whole, index, groups = {} } of text.slice(from, to).matchAll(pattern)) {
    if (!groups.comment && !groups.code && !groups.formula) continue;
    stretches.push({ start, end: from + index, setting: "text" });
    start = from + index + whole.length;
    if (!groups.comment)
      stretches.push({ start: from + index, end: start, setting: groups.code ? "code" : "formula" });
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
