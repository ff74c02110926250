// LaTeX as Markdown. It knows the commands of the ICPC's problemtools, and of Polygon's olymp.sty.
import { ASIDE, sourceOf, type Source } from "./latex-source.ts";
import { codeSpan, escapeText, fence, formula, marked, picture, table } from "./write.ts";

/** An argument is read as prose, as code, or as it was typed. */
interface Argument {
  prose(): string;
  code(): string;
  raw(): string;
}

type Command = readonly [count: number, write: (...values: Argument[]) => string];

const block = (text: string): string => `\n\n${text}\n\n`;
const heading = (level: number, text: string): string =>
  block(`${"#".repeat(level)} ${text.replace(/\s+/g, " ").trim()}`);
const sample = (label: string, text: string): string =>
  heading(3, label) + block(fence(text.replace(/^[ \t]*\n/, "")));

/** Each key lists the names of commands. */
function byName<T>(entries: Readonly<Record<string, T>>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(entries).flatMap(([names, value]) => names.split(" ").map((name) => [name, value])),
  );
}

const SECTIONS = byName({
  "Input InputFile": "Input",
  "Output OutputFile": "Output",
  Interaction: "Interaction",
  "Scoring Subtasks": "Scoring",
  "Note Notes": "Notes",
  Constraints: "Constraints",
  "Example Examples": "Examples",
  "Explanation Explanations": "Explanation",
});

const SIGNS = byName({
  "ldots dots textellipsis": "…",
  "textbackslash backslash": "\\",
  textasciitilde: "~",
  textasciicircum: "^",
  textunderscore: "_",
  textless: "<",
  textgreater: ">",
  textbar: "|",
  textquotesingle: "'",
  textquotedbl: '"',
  "le leq": "≤",
  "ge geq": "≥",
  "quad qquad enspace thinspace space textvisiblespace hfill , ; :": " ",
  "- / ! @ noindent centering small footnotesize large Large normalsize bf it em tt rm sf bfseries itshape ttfamily hline toprule midrule bottomrule xspace maketitle relax protect":
    "",
  texttrademark: "™",
  LaTeX: "LaTeX",
  TeX: "TeX",
});

const COMMANDS = byName<Command>({
  "problemname title": [1, (text) => heading(1, text.prose())],
  section: [1, (text) => heading(2, text.prose())],
  "subsection subsubsection paragraph": [1, (text) => heading(3, text.prose())],
  textbf: [1, (text) => marked(text.prose(), "**")],
  "emph textit textsl": [1, (text) => marked(text.prose(), "_")],
  "texttt t": [1, (text) => codeSpan(text.code())],
  "text textrm textsf textsc textnormal underline mbox caption centerline": [1, (text) => text.prose()],
  footnote: [1, (text) => ` (${text.prose().trim()})`],
  "ensuremath num numprint": [1, (text) => formula(text.raw())],
  textsuperscript: [1, (text) => `^{${text.prose()}}`],
  textsubscript: [1, (text) => `_{${text.prose()}}`],
  url: [1, (text) => codeSpan(text.raw())],
  "href textcolor": [2, (_, text) => text.prose()],
  multicolumn: [3, (_, __, text) => text.prose()],
  includegraphics: [1, (file) => picture(file.raw().trim())],
  illustration: [3, (_, file, caption) => block(`${picture(file.raw().trim())}\n${caption.prose().trim()}`)],
  exmp: [2, (input, output) => sample("Sample Input", input.code()) + sample("Sample Output", output.code())],
  "par medskip bigskip smallskip newpage clearpage pagebreak nextsample remainingsamples": [0, () => "\n\n"],
  "\\ newline": [0, () => "  \n"],
  "label vspace hspace documentclass usepackage pagestyle thispagestyle author date color cline noalign ref graphicspath":
    [1, () => ""],
  "setlength setcounter exmpfile epigraph": [2, () => ""],
});

const SWITCHES = byName({ "bf bfseries": "textbf", "it em itshape": "emph", "tt ttfamily": "texttt" });
const ACCENTS = byName({ "'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303" });
const LIGATURES = byName({ "---": "—", "--": "–", "`` '' << >>": '"', "`": "'", "~": " " });
/** These environments take so many arguments, which are not text. */
const ARGUMENTS = byName({ "tabular minipage longtable multicols subfigure": 1, "wrapfigure tabularx": 2 });
const DISPLAYED = /^(equation|displaymath|align|gather|eqnarray|multline)\*?$/;
const TOKEN = new RegExp(
  String.raw`\\(?:[A-Za-z]+\*?|[^])|\$\$?|---?|\x60\x60?|''|<<|>>|[{~&]|\n[ \t]+|${ASIDE}\d+;`,
  "g",
);
const MOST_DEPTH = 40;

class Reader {
  readonly #source: Source;
  /** This is where the text that is being read starts in the source. */
  readonly #offset: number;
  readonly #text: string;
  readonly #depth: number;
  readonly #isCode: boolean;
  /** These ends are nowhere in the rest of the text, so they are not looked for again. */
  readonly #missing = new Set<string>();
  #at = 0;
  #lists = 0;

  constructor(source: Source, from: number, to: number, depth: number, isCode: boolean) {
    this.#source = source;
    this.#offset = from;
    this.#text = source.text.slice(from, to);
    this.#depth = depth;
    this.#isCode = isCode;
  }

  #part(from: number, to: number): Argument {
    const read = (isCode: boolean): string =>
      new Reader(this.#source, this.#offset + from, this.#offset + to, this.#depth + 1, isCode).read();
    return { prose: () => read(this.#isCode), code: () => read(true), raw: () => this.#text.slice(from, to) };
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  #group(): Argument | undefined {
    const start = this.#at;
    const open = this.#take(/\s{0,20}(?:\[[^\]]{0,200}\]\s{0,20}){0,2}\{/y) ? this.#at - 1 : -1;
    const close = open < 0 ? 0 : this.#source.closers[this.#offset + open] - this.#offset;
    const isClosed = close > 0 && close < this.#text.length;
    this.#at = isClosed ? close + 1 : start;
    return isClosed ? this.#part(open + 1, close) : undefined;
  }

  #groups(count: number): Argument[] {
    return Array.from({ length: count }, () => this.#group() ?? this.#part(0, 0));
  }

  #until(end: string): Argument | undefined {
    let to = this.#missing.has(end) ? -1 : this.#text.indexOf(end, this.#at);
    while (end === "$" && to > 0 && this.#text[to - 1] === "\\") to = this.#text.indexOf(end, to + 1);
    if (to < 0) return void this.#missing.add(end);
    const part = this.#part(this.#at, to);
    this.#at = to + end.length;
    return part;
  }

  #formula(end: string, isDisplayed: boolean): string | undefined {
    const tex = this.#until(end)?.raw();
    if (tex === undefined || this.#isCode) return tex;
    const { asides } = this.#source;
    const whole = tex.replace(/\uE000(\d+);/g, (_, number) => `\\texttt{${asides[number].text}}`);
    return formula(whole, isDisplayed);
  }

  #table(name: string): string {
    const text = this.#until(`\\end{${name}}`)?.prose() ?? "";
    const rows = text.split("  \n").filter((row) => row.trim() !== "");
    return block(table(rows.map((row) => row.split("\uE001"))));
  }

  #begin(name: string): string {
    if (name === "problem") {
      const [title, , , time, memory] = this.#groups(5).map((each) => each.prose().trim());
      const limits = [time && `Time limit: ${time}`, memory && `Memory limit: ${memory}`];
      return (title && heading(1, title)) + limits.map(block).join("");
    }
    if (DISPLAYED.test(name)) return block(this.#formula(`\\end{${name}}`, true) ?? "");
    if (name === "tikzpicture") return this.#until(`\\end{${name}}`) ? "" : "\n";
    if (name === "alltt") return block(fence(this.#until(`\\end{${name}}`)?.code().replace(/^\n/, "") ?? ""));
    this.#groups(ARGUMENTS.get(name) ?? 0);
    this.#take(/\[[^\]]{0,200}\]/y);
    if (/^(tabular|longtable)/.test(name)) return this.#table(name);
    if (/^(itemize|enumerate|description)$/.test(name)) this.#lists++;
    return SECTIONS.has(name) ? heading(2, SECTIONS.get(name)!) : "\n\n";
  }

  #end(name: string): string {
    if (/^(itemize|enumerate|description)$/.test(name)) this.#lists = Math.max(0, this.#lists - 1);
    if (name === "problem" || name === "document") this.#at = this.#text.length;
    return "\n\n";
  }

  #item(): string {
    const label = this.#take(/\s{0,20}\[/y) && this.#until("]");
    this.#take(/\s*/y);
    const indent = "  ".repeat(Math.min(Math.max(this.#lists - 1, 0), 8));
    return `\n${indent}- ${label ? `${label.prose()} ` : ""}`;
  }

  #plain(text: string): string {
    return this.#isCode ? text : escapeText(text);
  }

  #command(name: string): string {
    if (name === "(") return this.#formula("\\)", false) ?? "";
    if (name === "[") return this.#formula("\\]", true) ?? "";
    if (name === "ifx") return this.#until("\\fi") ? "" : "\n";
    if (name === "item") return this.#item();
    if (name === "begin" || name === "end") {
      const environment = this.#group()?.raw() ?? "";
      return name === "begin" ? this.#begin(environment) : this.#end(environment);
    }
    if (name === "\\") this.#take(/(?:\[[^\]]{0,20}\])?[ \t]*\n?[ \t]*/y);
    if (name === "\\" && this.#isCode) return "\n";
    const letter = ACCENTS.has(name) && this.#take(/\{([A-Za-z])\}|([A-Za-z])/y);
    if (letter) return ((letter[1] ?? letter[2]) + ACCENTS.get(name)).normalize();
    const command = COMMANDS.get(this.#text[this.#at] === "{" ? (SWITCHES.get(name) ?? name) : name);
    if (command && this.#isCode && command[0] === 1) return this.#group()?.code() ?? "";
    if (command) return command[1](...this.#groups(command[0]));
    if (SECTIONS.has(name)) return heading(2, SECTIONS.get(name)!);
    if (SIGNS.get(name) === "" && name.length > 1) this.#take(/ */y);
    const sign = SIGNS.get(name) ?? (/^[A-Za-z]/.test(name) ? undefined : name);
    if (sign !== undefined) return this.#plain(sign);
    // Markdown has nothing for this command, so it stays for a person to see.
    const value = this.#text[this.#at] === "{" ? this.#group() : undefined;
    return `\\${name}${value ? `{${value.prose()}}` : ""}`;
  }

  #braces(): string {
    this.#at--;
    const group = this.#group();
    if (!group) return this.#text[this.#at++];
    const name = SWITCHES.get(/^\s?\\([a-z]+)/.exec(group.raw().slice(0, 12))?.[1] ?? "");
    return name && !this.#isCode ? COMMANDS.get(name)![1](group) : group.prose();
  }

  #token(token: string): string {
    if (token[0] === "\\") return this.#command(token.slice(1).replace(/(?<=.)\*$/, ""));
    if (token[0] === "$") return this.#formula(token, token === "$$") ?? this.#plain(token);
    if (token === "{") return this.#braces();
    if (token[0] === ASIDE) {
      const { text, isBlock } = this.#source.asides[Number(token.slice(1, -1))];
      return this.#isCode ? text : isBlock ? block(fence(text)) : codeSpan(text);
    }
    if (this.#isCode) return token === "~" ? " " : token;
    if (token === "&") return "\uE001";
    return LIGATURES.get(token) ?? "\n";
  }

  read(): string {
    if (this.#depth > MOST_DEPTH) return "";
    const parts: string[] = [];
    for (;;) {
      const start = this.#at;
      const match = this.#take(TOKEN);
      const text = this.#text.slice(start, match?.index);
      if (text !== "") parts.push(this.#plain(text));
      if (!match) return parts.join("");
      parts.push(this.#token(match[0]));
    }
  }
}

export function markdownFromLatex(tex: string): string {
  const source = sourceOf(tex);
  const start = Math.max(
    source.text.indexOf("\\begin{problem}"),
    source.text.indexOf("\\begin{document}"),
    0,
  );
  const title = start > 0 ? /\\title\{([^{}]*)\}/.exec(source.text.slice(0, start))?.[1] : undefined;
  const body = new Reader(source, start, source.text.length, 0, false).read().replaceAll("\uE001", "&");
  return ((title ? heading(1, escapeText(title)) : "") + body)
    .replace(/^(`{3,})\n[^]*?^\1$|\n(?:[ \t]*\n)+(?: (?! *- ))*|\n(?=\n)/gm, (whole, ticks) =>
      ticks ? whole : "\n\n",
    )
    .trim();
}
