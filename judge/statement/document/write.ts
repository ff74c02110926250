// The pieces of Markdown. Whatever they are given stays text, also under a renderer that knows no formulas.

export interface Document {
  readonly markdown: string;
  readonly doubts: readonly string[];
  /** It is the user's own Markdown with no formulas, so it may have been pasted from a browser. */
  readonly mayBeFlat?: boolean;
}

/** It escapes only what would be obeyed, so that `a_{i} < b[i]` stays easy to read. */
export function escapeText(text: string): string {
  return text.replace(
    /[\\`*$]|(?<![A-Za-z\d])_|<(?=[A-Za-z/!?]|$)|&(?=#?\w{1,32};)|\](?=[(:]|$)|~(?=~)|(?<=\{)\{(?=\w)/g,
    "\\$&",
  );
}

/** At the start of a line, these would begin a heading, a list, a quotation or a table. */
export function escapeStart(line: string): string {
  return line.replace(/^(?:[#>|]|[-+=](?=[-=\s]|$))/, "\\$&").replace(/^(\d{1,9})([.)](?=\s|$))/, "$1\\$2");
}

function ticksFor(text: string, fewest: number): string {
  let most = fewest - 1;
  for (const [run] of text.matchAll(/`+/g)) most = Math.max(most, run.length);
  return "`".repeat(most + 1);
}

export function codeSpan(text: string): string {
  const line = text.replaceAll("\n", " ");
  const ticks = ticksFor(line, 1);
  const gap = ticks.length > 1 ? " " : "";
  return line && ticks + gap + line + gap + ticks;
}

export function fence(text: string): string {
  const ticks = ticksFor(text, 3);
  return `${ticks}\n${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${ticks}`;
}

export function formula(tex: string, isDisplayed = false): string {
  const line = tex
    .replace(/\s+/g, " ")
    .trim()
    .replace(/\\[^]?|\$/g, (sign) => (sign === "$" || sign === "\\" ? "" : sign))
    .replaceAll("`", "'")
    .replace(/<(?=[A-Za-z/!?])|\](?=\()/g, "$& ")
    .trim();
  const sign = isDisplayed ? "$$" : "$";
  return line && sign + line + sign;
}

/** Only the web and the files beside the statement may be linked to. */
export function safeUrl(url: string | undefined): string | undefined {
  if (!url || !/^(?:https?:\/\/|[\w./][^:&\\]*$)/i.test(url)) return undefined;
  return url.replace(/[\s()<>`$\\"]/g, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function picture(url: string | undefined): string {
  const safe = safeUrl(url);
  return safe ? `![](${safe})` : "";
}

/** The mark goes inside the spaces at either end, or it would not count. */
export function marked(text: string, mark: string): string {
  const core = text.trim();
  if (core === "" || core.includes("\n\n") || core.startsWith(mark) || core.endsWith(mark)) return text;
  return text.replace(core, () => mark + core + mark);
}

export function table(rows: readonly (readonly string[])[]): string {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const lineOf = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\s+/g, " ").trim().replaceAll("|", "\\|")).join(" | ")} |`;
  const head = Array.from({ length: width }, (_, at) => rows[0][at] ?? "");
  return width === 0 ? "" : [head, head.map(() => "---"), ...rows.slice(1)].map(lineOf).join("\n");
}
