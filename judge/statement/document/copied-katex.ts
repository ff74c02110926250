// A browser copies a formula of KaTeX twice: its MathML, a token a line, and then what is drawn. There a subscript, an
// exponent or a fraction is a stack of lines that ends with a space. One that reaches below the line has a space of no
// width before that.

export interface CopiedFormula {
  readonly start: number;
  readonly end: number;
  readonly tex: string;
  readonly tokens: number;
}

interface Stack {
  readonly rows: string[];
  /** The space that opens a stack is lost at the start of a line, and in editors that trim lines. */
  readonly hasBase: boolean;
}

const UNSEEN = /[\s\u200b\u2061-\u2064]/;
const CLOSER = /\n(?:(\u200b\t?)(?:\n ?|$)| |(?=\n|$))/y;
const MOST_TOKENS = 200;

export const signsOf = (tex: string): string =>
  tex.replace(/\\(?:frac|sqrt)|[\s\\_^{}\u200b\u2061-\u2064]/g, "").normalize("NFKC");

function stacked(before: string, { rows, hasBase }: Stack, isDeep: boolean, tokens: string): string {
  // A fraction is drawn from the bottom up.
  if (isDeep && rows.length === 2 && !tokens.includes(signsOf(rows.join(""))))
    return `${before}\\frac{${rows[1]}}{${rows[0]}}`;
  if (rows[1] === "∑") return `${before}∑_{${rows[0]}}${rows[2] ? `^{${rows[2]}}` : ""}`;
  const [base, first = "", second] = hasBase ? rows : [before, ...rows];
  if (!isDeep) return `${base}^{${first}}`;
  if (!second && /(?:^|[≤<=+−×(,])$/.test(base)) return `${base}\\sqrt{${first}}`;
  return `${base}_{${first}}${second ? `^{${second}}` : ""}`;
}

/** Reads what is drawn, whose last sign lies before `last`. */
function drawn(
  text: string,
  start: number,
  last: number,
  tokens: string,
): { tex: string; end: number } | undefined {
  const stacks: Stack[] = [{ rows: [""], hasBase: false }];
  let at = start;
  while (at < last || stacks.length > 1) {
    const { rows } = stacks.at(-1)!;
    const row = rows.length - 1;
    CLOSER.lastIndex = at;
    const closer = stacks.length > 1 ? CLOSER.exec(text) : null;
    if (closer) {
      const stack = stacks.pop()!;
      const outer = stacks.at(-1)!.rows;
      outer.push(stacked(outer.pop()!, stack, closer[1] !== undefined, tokens));
      at += closer[0].length;
      continue;
    }
    if (at >= last || rows.length > 4) return undefined;
    const sign = text[at++];
    if (sign !== "\n") rows[row] += /[{}#%&_]/.test(sign) ? `\\${sign}` : sign;
    else if (rows[row].endsWith(" ")) {
      rows[row] = rows[row].slice(0, -1);
      stacks.push({ rows: [""], hasBase: false });
    } else if (stacks.length > 1) rows.push("");
    else stacks.push({ rows: [rows.splice(row, 1, "")[0], ""], hasBase: true });
  }
  return { tex: stacks[0].rows[0], end: at };
}

/** The two copies have the same signs, though not always in one order, so sums of hashes find them. */
export function katexFormulas(
  text: string,
  accepts: (found: CopiedFormula) => boolean = () => true,
): CopiedFormula[] {
  const places: number[] = [];
  const sums = [0];
  const lines = [{ start: 0, sign: 0 }];
  for (const { 0: sign, index } of text.matchAll(/[^]/gu)) {
    if (sign === "\n") lines.push({ start: index + 1, sign: places.length });
    if (UNSEEN.test(sign)) continue;
    places.push(index + sign.length);
    const code = sign.normalize("NFKC").charCodeAt(0);
    sums.push((sums.at(-1)! + Math.imul(code * 0x9e3779b1, code * 0x85ebca6b + 1)) | 0);
  }
  const isToken = text.split("\n").map((line) => /^(?:[^\u200b]{0,30}[^\s\u200b]|[ \u00a0]+)$/.test(line));
  const found: CopiedFormula[] = [];
  for (const [first, { start, sign }] of lines.entries()) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    let longest: CopiedFormula | undefined;
    for (
      let next = first + 1;
      next < lines.length && next - first <= MOST_TOKENS && isToken[next - 1];
      next++
    ) {
      const middle = lines[next].sign;
      const last = 2 * middle - sign;
      if (middle === sign || ((2 * sums[middle] - sums[sign] - sums[last]) | 0) !== 0 || last >= sums.length)
        continue;
      // What is drawn never has four tokens in a row on lines of their own.
      if (
        isToken[next] &&
        isToken[next + 1] &&
        isToken[next + 2] &&
        isToken[next + 3] &&
        last > lines[next + 3].sign
      )
        continue;
      const copy = drawn(
        text,
        lines[next].start,
        places[last - 1],
        signsOf(text.slice(start, lines[next].start)),
      );
      if (copy) longest = { start, ...copy, tokens: next - first };
    }
    if (longest && accepts(longest)) found.push(longest);
  }
  return found;
}
