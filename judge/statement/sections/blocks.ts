// Markdown as a flat list of headings, texts and blocks, with no markup left but formulas and code.
import MarkdownIt from "markdown-it";

export type Block =
  | { readonly kind: "heading"; readonly text: string; readonly level: number }
  /** A text has the line breaks that it was written with. A forced one has two spaces before it. */
  | { readonly kind: "text"; readonly text: string; readonly isEntry?: boolean }
  | { readonly kind: "code"; readonly text: string }
  | { readonly kind: "table"; readonly rows: string[][] };

/** markdown-it takes memory for each line and each token. No statement has nearly so many. */
const [MOST_LINES, MOST_TOKENS] = [400_000, 60_000];

const parser = new MarkdownIt();
parser.core.ruler.enableOnly(["normalize", "block"]);
parser.block.ruler.before("table", "enough", (state, _, end) => {
  if (state.tokens.length <= MOST_TOKENS) return false;
  state.line = end;
  return true;
});

const INLINE =
  /\\([!-/:-@[-`{-~\n])|(?<!`)(`{1,9})(?!`)([^]{1,2000}?)(?<!`)\2(?!`)|\$\$([^$]+)\$\$|(\$(?:[^$\\]|\\[^]){1,2000}\$)|!\[[^[\]]*\]\([^()]*\)|\[([^[\]]*)\]\([^()]*\)|(?<![\w)])\*\*|\*\*(?![\w(])|(?<![\w)\]}|])(__?|\*)(?=[^\s_{])([^]{1,300}?)(?<=[^\s\\])\7(?![\w{])|&#?\w{1,32};|<br ?\/?>|\$/g;

function plainText(markdown: string): string {
  return markdown.replace(INLINE, (whole, ...groups: (string | undefined)[]) => {
    const [escaped, , code, displayed, formula, label, , stressed] = groups;
    if (escaped !== undefined) return escaped === "$" ? whole : escaped === "\n" ? "  \n" : escaped;
    if (code !== undefined) return `\`${/^ .*\S.* $/.test(code) ? code.slice(1, -1) : code}\``;
    const tex = displayed ?? formula?.slice(1, -1);
    if (tex !== undefined) return `$${tex.replace(/\s+/g, " ").trim()}$`;
    if (whole[0] === "&") return parser.utils.unescapeAll(whole);
    return whole === "$" ? "\\$" : whole[0] === "<" ? "  \n" : plainText(label ?? stressed ?? "");
  });
}

function startOf(markdown: string): string {
  let end = 0;
  for (let lines = 0; lines < MOST_LINES; lines++) {
    end = markdown.indexOf("\n", end) + 1;
    if (end === 0) return markdown;
  }
  return markdown.slice(0, end);
}

export function blocksIn(markdown: string): { blocks: Block[]; isWhole: boolean } {
  const start = startOf(markdown);
  const blocks: Block[] = [];
  const tokens = parser.parse(start, {});
  let rows: string[][] = [];
  for (const [at, { type, content, level }] of tokens.entries()) {
    if (type === "fence" || type === "code_block") blocks.push({ kind: "code", text: content });
    else if (type === "table_open") blocks.push({ kind: "table", rows: (rows = []) });
    else if (type === "tr_open") rows.push([]);
    if (type !== "inline") continue;
    const { tag } = tokens[at - 1];
    const text = plainText(content).trim();
    if (tag === "td" || tag === "th") rows.at(-1)!.push(text);
    else if (tag !== "p") blocks.push({ kind: "heading", text, level: Number(tag[1]) });
    else if (text !== "") blocks.push({ kind: "text", text, isEntry: level > 2 });
  }
  return { blocks, isWhole: start.length === markdown.length && tokens.length <= MOST_TOKENS };
}
