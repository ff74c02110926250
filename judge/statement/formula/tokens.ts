import { plainNotation } from "./notation.ts";

export interface Token {
  /** A literal is code, or a few characters in quotes. Its text is without them. */
  readonly kind: "name" | "number" | "sign" | "literal" | "word";
  readonly text: string;
  readonly isSpaced: boolean;
  readonly isMath: boolean;
}

export const RELATION = /^[≤≥<>=≠∈]$/;

const CODE = /(`+)(.+?)\1(?!`)/;
const QUOTED =
  /(?<![a-z\d])(?:"([^"]{1,40})"|'([^']{1,40})'|“([^”]{1,40})”|[‘’]([^’]{1,40})’)(?![a-z\d])|「([^」]{1,40})」/i;
const TOKEN =
  /( *)(\\\$|\$|\d+(?:\.\d+)?(?:e\d+(?![a-z]))?|e\.g\.|i\.e\.|[a-zA-Z\u0391-\u03a1\u03b1-\u03c9]+\d*(?:['’][a-z]+)?|[^ ])/gy;
const GROUPED = /(?<![\d.]|[_^]\{?|[([⦃{](?=\d+,\d[1-9]?\d+[)\]⦄}]))\d{1,3}(?:(?:,|~| +)\d{3})+(?!\d)/g;
/** Copied text has no quotes around characters. A list of them is known by a sign in it, as in "S, G, . and #". */
const BETWEEN = /(,? (?:and|or) |[,、] ?| ?(?:と|または|か) ?)/;
const CHAR = "(?![$,])[!-~]";
const BARE_CHARS = new RegExp(
  `(?<=^|[ :ぁ-ん、])${CHAR}(?:${BETWEEN.source}${CHAR})+(?=[ ぁ-ん]|[.,](?: |$)|$)`,
  "g",
);
/** While a text is cut up, these stand for its literals. */
const HELD = 0xf000;

/** Outside a formula, a word is a name only if it looks like one, or stands where one does. */
function isName(tokens: readonly Token[], at: number): boolean {
  const { text } = tokens[at];
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  const next = after?.text ?? "";
  if (
    /['’.]/.test(text) ||
    (before?.isMath && !tokens[at].isSpaced && !RELATION.test(before.text) && text.length > 1)
  )
    return false;
  if (
    /^[a-z]+\d+$/i.test(text) ||
    (/^[_[]$/.test(next) && !after.isSpaced) ||
    /^[_^]$/.test(before?.text ?? "")
  )
    return true;
  if (before?.text === "{" && /^[_^]$/.test(tokens[at - 2]?.text ?? "")) return true;
  if (/^(min|max|gcd|abs|len)$/.test(text)) return next === "(";
  const sides = [before, after].filter((token) => token?.kind === "sign" && RELATION.test(token.text)).length;
  if (/^[aAI]$/.test(text))
    return (
      sides > 0 ||
      !after ||
      (/^(and|or|is|are|to|[^a-z\d]|\w+s)$/i.test(next) &&
        !(next === "(" && tokens[at + 2]?.kind === "word" && tokens[at + 2].text.length > 2) &&
        after.kind !== "literal" &&
        !after.isMath &&
        !/(ss|us|ies)$/.test(next))
    );
  if (text.length === 1 || sides === 2) return true;
  return (
    sides === 1 && /^([A-Z]+|[a-z]{2,3})$/.test(text) && !/^(is|are|and|be|all|or|but|if|of)$/.test(text)
  );
}

/** Code that holds a comparison is a formula. */
export function isFormula(code: string): boolean {
  return /[\w|)\]] *(?:[≤≥<>≠≦]|[<>!=]=|\\le) *[-\w|(]/.test(code);
}

export interface Notation {
  /** These words are names, wherever they stand. */
  readonly names?: ReadonlySet<string>;
  /** The statement writes its names and formulas as code. */
  readonly codeIsMath?: boolean;
}

export function tokensOf(text: string, { names, codeIsMath }: Notation = {}): Token[] {
  const literals: string[] = [];
  const hold = (literal: string): string => String.fromCharCode(HELD + literals.push(literal) - 1);
  const holdCode = (source: string): string =>
    source.replace(new RegExp(CODE, "g"), (_, _ticks, code: string) => {
      const isMath = isFormula(code) || (codeIsMath && /^[\w|(-].*(?<=[\w|)\]}])$|^\w$/.test(code));
      return isMath ? `$${code}$` : hold(code.trim().replace(/^(["'])(.+)\1$/, "$2") || code);
    });
  // In "# and ..", the first dot is a character.
  const source = text.replace(/[\ue000-\uf8ff]/g, "").replace(/(?<=(?:and|or) )\.\.(?= [A-Z]|$)/g, ". .");
  const plain = holdCode(plainNotation(holdCode(source).replace(/\$\$([^$]+)\$\$/g, "$$$1$$")))
    .replace(new RegExp(QUOTED, "gi"), (whole, ...inner: unknown[]) => {
      const quoted = (inner.find((each) => each !== undefined) as string).replace(/^\$(.+)\$$/, "$1");
      if (/^[\uf000-\uf8ff]$/.test(quoted)) return quoted;
      return /[$\uf000-\uf8ff]/.test(quoted) ? whole.slice(1, -1) : hold(quoted);
    })
    .replace(/\s+/g, " ")
    .replace(BARE_CHARS, (list) => {
      const parts = list.split(BETWEEN);
      const hasSign = parts.some((part, at) => at % 2 === 0 && /\W/.test(part));
      return hasSign ? parts.map((part, at) => (at % 2 === 0 ? hold(part) : part)).join("") : list;
    })
    .replace(/(?<=\d)\$ ?\$(?=\d{3})/g, " ")
    .replace(/(?<=[\d}]\$?) ?\(\$?= ?[-\d$^{}×+… ]+\)/g, (again) => again.replace(/[^$]/g, ""))
    // No one gives a bound of 30 with three zeros for decimals.
    .replace(/(?<![\d.])(?:[1-9]\d\d?\.000|[1-9]\d{0,2}(?:\.\d{3}){2,})(?!\d)/g, (digits) =>
      digits.replaceAll(".", ""),
    )
    .replace(/(…[$ ]*,[$ ]*)(?:and|or) /g, "$1")
    // This hyphen is no minus sign.
    .replace(/\b(length|type)-(?=\$|\d|[A-Z]\b)/g, "$1 ")
    .replace(GROUPED, (digits) => digits.replace(/\D/g, ""))
    // In a_1a_2, the first subscript ends where the second name starts.
    .replace(/_(\d+|[a-zA-Z])(?=[a-zA-Z]_)/g, "_{$1}");
  const tokens: Token[] = [];
  let [isMath, isSpaced] = [false, false];
  for (const [, spaces, token] of plain.matchAll(TOKEN)) {
    isSpaced ||= spaces !== "";
    if (token === "$") isMath = !isMath;
    else if (token === "~" && isMath && !/\d/.test(tokens.at(-1)?.text ?? "")) isSpaced = true;
    else {
      const literal = literals[token.charCodeAt(0) - HELD];
      const isWord = /^\p{L}/u.test(token) && token !== "Σ";
      const kind =
        literal !== undefined ? "literal" : /^\d/.test(token) ? "number" : isWord ? "word" : "sign";
      tokens.push({ kind, text: literal ?? token.replace("\\$", "$"), isSpaced, isMath });
      isSpaced = false;
    }
  }
  return tokens.map((token, at) => {
    if (token.kind !== "word" || !/^[a-zA-Z\u0391-\u03c9]/.test(token.text)) return token;
    const isKnown = token.text.length > 1 && names?.has(token.text);
    const isNamed = token.isMath ? !/^(and|or|for|if|mod)$/.test(token.text) : isKnown || isName(tokens, at);
    return isNamed ? { ...token, kind: "name" } : token;
  });
}
