// A copy repeats formulas and breaks them over lines, in a way that depends on the browser and on what drew them.
import { katexFormulas, signsOf } from "./copied-katex.ts";

/** A formula whose exponents and subscripts are known stands between these. */
export const [OPEN, CLOSE] = ["\uE002", "\uE003"];
const exact = (tex: string): string => OPEN + tex + CLOSE;

/** After these, a formula goes on in the same line. */
const GOES_ON = /(?:[ \u00a0([{（「,、，"“'/-]|[はがをのにでともやはてら各第])$/;

const TOKEN = /^(?:\d+(?:\.\d+)?|[^\s\u3000-\u9fff]|min|max|log|mod|gcd)$/u;

/** Lines of a format may repeat their signs by chance, but they are no single tokens. */
export function isKatex(text: string): boolean {
  return katexFormulas(text).some(({ tokens, tex, start, end }) => {
    const lines = text.slice(start, end).split("\n", tokens);
    const isInSentence = /^ [a-z]{2,} |^ [ぁ-ん]/.test(text.slice(end, end + 20));
    return /[^\d\s]/.test(tex) && lines.every((line) => TOKEN.test(line)) && (tokens > 1 || isInSentence);
  });
}

function withoutKatex(text: string): string {
  const parts: string[] = [];
  let at = 0;
  for (const { start, end, tex } of katexFormulas(text)) {
    const before = text.slice(at, start);
    parts.push(GOES_ON.test(before.slice(-2, -1)) ? before.slice(0, -1) : before, exact(tex));
    at = end;
  }
  return parts.join("") + text.slice(at);
}

/** Without its MathML, KaTeX still has its stacks. */
function withoutStacks(text: string): string {
  return text.replace(
    /(?<=\S) \n(\S{1,20})\n(?:(?:(\S{1,20})\n)?(\u200b\t?\n))? /g,
    (_, first: string, second?: string, deep?: string) =>
      `${deep ? "_" : "^"}{${first}}${second ? `^{${second}}` : ""}`,
  );
}

/** Tokens do not say what was raised or lowered, but they do keep 10 and 5 apart. */
function joined(tokens: readonly string[]): string {
  const lines = tokens.join("\n");
  return (
    lines
      .replace(
        /(?<![\d.])(\d{1,3})((?:\n000)+)(?!\d)/g,
        (_, head: string, rest: string) => head + rest.replaceAll("\n", ""),
      )
      .replace(/^10\n−\n(\d\d?)$/gm, "10^{−$1}")
      .replace(/^(10|2)\n([1-9]\d*)$/gm, "$1^{$2}")
      // One entry of a list runs on into the next.
      .replace(
        /(?<=[≤<]\n[^≤<]{0,40}[\w})])\n(?=(?:\d+|−\n10\^\{\d+\})\n[≤<]\n[A-Za-z|∣])(?<![,]\n\w\n)(?<!≤\n[a-z]\n(?=1\n<))/g,
        "\r",
      )
      .replace(/(?<!\.\n)(?<=^\.)\n(?!\.)/gm, "\r")
      .replaceAll("\n", "")
      .replaceAll("\r", "\n")
  );
}

/** MathJax may copy a token a line, after the flat formula or in its place. */
function withoutTokens(text: string): string {
  const lines = text.split("\n");
  const kept: string[] = [];
  for (let at = 0; at < lines.length;) {
    let end = at;
    while (end < lines.length && TOKEN.test(lines[end])) end++;
    if (end === at) {
      kept.push(lines[at++]);
      continue;
    }
    // The run may begin with the flat formula, or end with the text that follows it.
    const tokens = lines.slice(at, end);
    if (tokens.length === 2 && tokens[0] === tokens[1]) tokens.pop();
    const before = kept.pop() ?? "";
    const count =
      tokens.findLastIndex((_, last) => last < 200 && before.endsWith(tokens.slice(0, last + 1).join(""))) +
      1;
    const head = before.slice(0, before.length - tokens.slice(0, count).join("").length);
    if (count > 0 && !/[A-Za-z]$/.test(head))
      kept.push(head + joined(tokens.slice(0, count)) + joined(tokens.slice(count)));
    else if (GOES_ON.test(before)) kept.push(before + joined(tokens));
    else kept.push(before, joined(tokens));
    at = end;
  }
  return kept.join("\n");
}

const SPELT: Readonly<Record<string, string>> = {
  "≤": "leq?|leqslant",
  "≥": "geq?|geqslant",
  "≠": "neq?",
  "<": "lt",
  ">": "gt",
  "×": "times",
  "⋅": "cdot",
  "…": "l?dots",
  "⋯": "cdots",
  "⋮": "vdots",
  "∑": "sum",
  "∈": "in",
  "": "left|right|math[a-z]+|text[a-z]*|rm|displaystyle|[,;! {}]",
};
const SIGNS = Object.entries(SPELT).map(([sign, names]) => ({
  sign,
  names: new RegExp(`^\\\\(?:${names})$`),
}));

function signOf(piece: string): string {
  if (piece[0] === "\\") return SIGNS.find(({ names }) => names.test(piece))?.sign ?? piece.slice(1);
  return piece === "…" ? piece : signsOf(piece).replace("−", "-").replace("∣", "|");
}

const MOST_IN_LINE = 5000;

/** Other browsers copy a formula two or three times in a row, and one of those may be its LaTeX. */
function withoutRepeats(line: string): string {
  if (line.length > MOST_IN_LINE) return line;
  const places: number[] = [];
  let signs = "";
  for (const { 0: piece, index } of line.matchAll(/\\(?:[lcv]?dots|[a-z]+|.)|./gu)) {
    const sign = signOf(piece);
    signs += sign;
    while (places.length < signs.length) places.push(index);
  }
  const isWordAt = (at: number): boolean => /[A-Za-z\d]/.test(line[at] ?? "");
  const endOf = (sign: number): number =>
    places[sign] + /^(?:\\[a-z]+|.)\}*/u.exec(line.slice(places[sign], places[sign] + 20))![0].length;
  const parts: string[] = [];
  let done = 0;
  for (let at = 0; at < signs.length; at++) {
    if (
      isWordAt(places[at] - 1) ||
      (/\P{ASCII}/u.test(signs[at]) && /\p{L}/u.test(signs[at]) && !/[α-ω]/.test(signs[at]))
    )
      continue;
    for (let size = Math.min(120, (signs.length - at) >> 1); size > 0; size--) {
      if (signs[at] !== signs[at + size] || !signs.startsWith(signs.slice(at, at + size), at + size))
        continue;
      const count = signs.startsWith(signs.slice(at, at + size), at + 2 * size) ? 3 : 2;
      const end = endOf(at + count * size - 1);
      if (
        isWordAt(end) ||
        /\s/.test(line[places[at + size] - 1]) ||
        /^[.-]+$/.test(signs.slice(at, at + size))
      )
        continue;
      const copies = Array.from({ length: count }, (_, copy) =>
        line.slice(places[at + copy * size], copy === count - 1 ? end : places[at + (copy + 1) * size]),
      );
      const tex = copies.find((copy) => /[\\_^]/.test(copy));
      parts.push(line.slice(done, places[at]), tex ? exact(tex) : copies[0]);
      done = end;
      at += count * size - 1;
      break;
    }
  }
  return parts.join("") + line.slice(done);
}

/** A comparison that stands twice in a row is no accident. */
function hasRepeats(text: string): boolean {
  const lines = text.split("\n").filter((line) => /[≤<]/.test(line));
  const count = (line: string): number => line.match(/[≤<]|\\l[et]/g)?.length ?? 0;
  return lines.some((line) => count(withoutRepeats(line)) < count(line));
}

/** MathJax 2 ends the line after each formula. A true end of a line then shows as an empty line. */
function withoutBreaks(text: string): string {
  return text
    .replace(/(?<=\S)\n(?=[ ,.;:)\]、。，．）ぁ-ん]|-\p{L}|['’]s)/gu, "")
    .replace(/(?<=[({]\S{1,60})\n(?=\})/g, "");
}

/** The whole of the prose shows how it was copied. Gives what repairs any part of it. */
export function repairFor(prose: string): (text: string) => string {
  if (isKatex(prose)) return withoutKatex;
  const steps = /\n\u200b|\d \n−?\d+\n /.test(prose) ? [withoutStacks] : [];
  const isTokens = /\n[≤<]\n/.test(prose);
  if (isTokens) steps.push(withoutTokens);
  if (isTokens || /\S\n(?:[,.)](?:\s|$)| \(| [a-z]+ [a-z]|[、。]| [ぁ-ん])/.test(prose))
    steps.push(withoutBreaks);
  if (!isTokens && hasRepeats(withoutStacks(prose)))
    steps.push((text) => text.split("\n").map(withoutRepeats).join("\n"));
  return (text) => steps.reduce((result, step) => step(result), text);
}
