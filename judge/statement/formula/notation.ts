// LaTeX, Unicode and ASCII each have several ways to write one sign.

const COMMANDS: Readonly<Record<string, string>> = {
  "le|leq|leqq|leqslant": "≤",
  "ge|geq|geqq|geqslant": "≥",
  "ne|neq": "≠",
  lt: "<",
  gt: ">",
  "times|cdot|ast": "×",
  div: "/",
  "l?dots[bcm]?|cdots|vdots|ddots|hdots|textellipsis": "…",
  "sum|Sigma": "Σ",
  prod: "∏",
  "Rightarrow|Longrightarrow|implies": "⇒",
  in: "∈",
  sim: "~",
  "[lr]?vert|mid": "|",
  lbrace: "⦃",
  rbrace: "⦄",
  lbrack: "[",
  rbrack: "]",
  lfloor: "⌊",
  rfloor: "⌋",
  lceil: "⌈",
  rceil: "⌉",
  "b?mod": " mod ",
  ell: "l",
  pm: "±",
  "q?quad|space|enspace|thinspace": " ",
  "left|right|[bB]igg?[lr]?|limits|displaystyle|rm|it|bf|tt|sf": "",
};
const SPELT = Object.entries(COMMANDS).map(([names, sign]) => ({ names: new RegExp(`^(${names})$`), sign }));
/** A block may have no space between this and the next name. */
const DOTS = /\\[lcv]dots(?=[a-zA-Z])/g;

const SIGNS: readonly (readonly [RegExp, string])[] = [
  [/<=|=<|[≦⩽]/g, "≤"],
  [/>=|[≧⩾]/g, "≥"],
  [/!=|=\u0338|\\not ?=/g, "≠"],
  [/==/g, "="],
  [/[−‐‑]|(?<! )–|–(?! )/g, "-"],
  [/\.{2,}|\. \. \.|[・·⋅]{3,}|[⋯⋮⋱‥︙]/g, "…"],
  [/[·⋅∙∗✕•]/g, "×"],
  [/(?<=, ?)×(?= ?,)/g, "…"],
  [/= ?± ?(\d+)/g, "∈ ⦃-$1, $1⦄"],
  [/[\u200b-\u200d]/g, ""],
  [/∑/g, "Σ"],
  [/〜/g, "~"],
  [/∣/g, "|"],
];

const ARGUMENT = String.raw`\s*\{((?:[^{}]|\{[^{}]*\})*)\}`;
const FRACTION = new RegExp(String.raw`\\[dt]?frac${ARGUMENT}${ARGUMENT}`, "g");
/** An argument of one character needs no braces. */
const SHORT_FRACTION = new RegExp(String.raw`(\\[dt]?frac)(?:${ARGUMENT}|\s*(\w))\s*(\w)`, "g");
const CODE = new RegExp(String.raw`\\(?:texttt|mathtt)${ARGUMENT}`, "g");
const FONT = new RegExp(
  String.raw`\\(?:math[a-z]+|text[a-z]*|operatorname|mbox|num|boldsymbol|bm)${ARGUMENT}`,
  "g",
);

const bracketed = (text: string): string => (/^\w+$/.test(text) ? text : `(${text})`);

/** It gives text and formulas with one sign for each meaning. A set's braces become ⦃ and ⦄. */
export function plainNotation(text: string): string {
  const plain = text
    .replace(/[⁰¹²³⁴-⁹]+/g, (digits) => `^{${digits}}`)
    .replace(/[₀-₉ᵢⱼₖₘₙ]+/g, (letters) => `_{${letters}}`)
    .normalize("NFKC")
    .replace(/\\(?:[hv](?:space|phantom)|(?:text)?color)\*?\{[^{}]*\}/g, " ")
    .replace(SHORT_FRACTION, "$1{$2$3}{$4}")
    .replace(FRACTION, (_, above: string, below: string) => `${bracketed(above)}/${bracketed(below)}`)
    .replace(CODE, "`$1`")
    .replace(FONT, "$1")
    .replace(/\{\s*\\(?:rm|it|bf)\b\s*([^{}]*)\}/g, (_, inner: string) =>
      /^\w+$/.test(inner) ? `{${inner}}` : inner,
    )
    .replace(/\\not ?=/g, "≠")
    .replace(DOTS, "…")
    .replace(/\\([a-zA-Z]+|[^$])/g, (_, name: string) => {
      if (/^[,;:! \\]$/.test(name)) return " ";
      return { "{": "⦃", "}": "⦄" }[name] ?? SPELT.find(({ names }) => names.test(name))?.sign ?? name;
    })
    .replaceAll("{,}", ",")
    .replace(/_?\{\}(?![_^])/g, "")
    .replace(/(?<![_^}\w] ?)\{([a-zA-Z]+)\}/g, "$1");
  return SIGNS.reduce((result, [ways, sign]) => result.replace(ways, sign), plain);
}
