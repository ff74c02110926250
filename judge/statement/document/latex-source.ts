// What TeX does before it sets any text: it drops comments, expands macros and pairs braces.

/** Each piece of verbatim text is put aside, and this stands in its place with its number. */
export const ASIDE = "\uE000";

export interface Source {
  readonly text: string;
  readonly asides: readonly { readonly text: string; readonly isBlock: boolean }[];
  /** Gives the place of the brace that closes the one at this place, or 0. */
  readonly closers: Int32Array;
}

const UNSET =
  /\\[\\%]|(?<=^|\n)[ \t]*%.*\n?|%.*|\\begin\{(verbatim|Verbatim|lstlisting|minted|comment)\*?\}(?:[[{].*)?\n?([^]*?)(?:\\end\{\1\*?\}|$)|\\(?:verb\*?|lstinline)([^a-z\s{[])(.{0,500}?)\3|\\iffalse\b[^]*?(?:\\else\b|\\fi\b|$)/g;
const DEFINITION =
  /\\(?:(?:re)?newcommand|providecommand|def)\*?\s?\{?\\([A-Za-z]+)\}?\s?(?:\[(\d)\])?\s?(?=\{)/g;
const MOST_GROWTH = 100_000;

function closersIn(text: string): Int32Array {
  const closers = new Int32Array(text.length);
  // Until it is closed, a brace's entry holds the place of the one around it.
  let open = -1;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") [closers[at], open] = [open, at];
    else if (text[at] === "}" && open >= 0) {
      const outer = closers[open];
      closers[open] = at;
      open = outer;
    }
  }
  while (open >= 0) {
    const outer = closers[open];
    closers[open] = 0;
    open = outer;
  }
  return closers;
}

function expanded(source: string): string {
  const macros = new Map<string, { body: string; count: number }>();
  const closers = closersIn(source);
  const kept: string[] = [];
  let at = 0;
  for (const { 0: head, 1: name, 2: count = "0", index } of source.matchAll(DEFINITION)) {
    const open = index + head.length;
    if (index < at || !closers[open]) continue;
    macros.set(name, { body: source.slice(open + 1, closers[open]), count: Number(count) });
    kept.push(source.slice(at, index));
    at = closers[open] + 1;
  }
  let text = kept.join("") + source.slice(at);
  let growth = 0;
  const use = /\\\\|\\([A-Za-z]+)((?:\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}){0,9})/g;
  for (let round = 0; round < 4 && macros.size > 0; round++) {
    const before = growth;
    const expand = (whole: string, name?: string, rest = ""): string => {
      const macro = macros.get(name ?? "");
      if (!macro || growth > MOST_GROWTH) return name ? `\\${name}${rest.replace(use, expand)}` : whole;
      const values = rest.match(/\{(?:[^{}]|\{[^{}]*\})*\}/g) ?? [];
      const body = macro.body.replace(/#(\d)/g, (_, number) => values[number - 1]?.slice(1, -1) ?? "");
      growth += body.length + 1;
      return body + values.slice(macro.count).join("").replace(/^\{\}/, "");
    };
    text = text.replace(use, expand);
    if (growth === before) break;
  }
  return text;
}

export function sourceOf(tex: string): Source {
  const asides: Source["asides"][number][] = [];
  const set = tex
    .replaceAll(ASIDE, "")
    .replace(UNSET, (whole, name, block?: string, _?: string, inline?: string) => {
      const text = name === "comment" ? undefined : (block ?? inline);
      if (text === undefined) return whole.length === 2 && whole[0] === "\\" ? whole : "";
      return `${ASIDE}${asides.push({ text, isBlock: block !== undefined }) - 1};`;
    });
  const text = expanded(set);
  return { text, asides, closers: closersIn(text) };
}
