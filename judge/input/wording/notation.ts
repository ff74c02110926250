// A term is written as LaTeX, as text or as code. The LaTeX needs only amsmath, and KaTeX takes it too.
import type { Term } from "./term.ts";

/** A term needs brackets where it binds less tightly than its place asks. */
export const BINDS = { or: 0, and: 1, not: 2, relation: 3, sum: 4, product: 5, power: 6, atom: 7 } as const;

const SIGNS: Readonly<Record<string, string>> = {
  "<": "<",
  "<=": "\\le",
  "==": "=",
  "!=": "\\ne",
  ">=": "\\ge",
  ">": ">",
};

const signOf = ({ operator, operands }: Term): string | undefined =>
  operands.length === 2 ? SIGNS[operator.replace("word ", "")] : undefined;

export function bindingOf(term: Term): number {
  const { operator, operands } = term;
  if (operands.length === 0) return operator.startsWith("sum(") ? BINDS.sum : BINDS.atom;
  if (operator === "or" || operator === "and" || operator === "not") return BINDS[operator];
  if (signOf(term) || operator === "prime") return BINDS.relation;
  // No reader is sure how tightly mod binds.
  if (["+", "-", "%"].includes(operator)) return BINDS.sum;
  if (operator === "^") return BINDS.power;
  return ["*", "/"].includes(operator) ? BINDS.product : BINDS.atom;
}

export interface Notation {
  /** It gives a name, or a call such as len(A). `first` is what `prev` is in the first round. */
  name(name: string, first?: Term): string;
  readonly inWords: boolean;
}

interface Style {
  leaf(term: Term): string;
  readonly minus: string;
  times(left: string, right: string): string;
  power(base: string, exponent: string): string;
  /** It writes what is no plain arithmetic. */
  other(term: Term, part: (operand: Term, least: number) => string): string;
}

const isNumber = ({ operator }: Term): boolean => /^\d/.test(operator);

/** A number of four digits has no gap. */
const grouped = (digits: string, gap: string): string =>
  digits.replace(/^\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, gap));

function write(term: Term, style: Style): string {
  const { operator, operands } = term;
  const [a, b] = operands;
  const part = (operand: Term, least: number): string => {
    const text = write(operand, style);
    // A condition that is used as a number is 1 or 0.
    if (least >= BINDS.sum && bindingOf(operand) < BINDS.sum) return `[${text}]`;
    return bindingOf(operand) < least ? `(${text})` : text;
  };
  const signed = (operand: Term): string =>
    operand.operator === "-" && operand.operands.length === 1
      ? write(operand, style)
      : part(operand, BINDS.product);
  const later = (operand: Term, least: number): string => {
    const text = part(operand, least);
    return text.startsWith(style.minus) ? `(${text})` : text;
  };
  if (!a) return style.leaf(term);
  if (operator === "-" && !b) return style.minus + later(a, BINDS.product);
  const added = (operand: Term): number => (operand.operator === "%" ? BINDS.product : BINDS.sum);
  if (operator === "+") return `${part(a, added(a))} + ${later(b, added(b))}`;
  if (operator === "-") return `${part(a, added(a))} ${style.minus} ${later(b, BINDS.product)}`;
  if (operator === "*")
    return style.times(signed(a), later(b, b.operator === "*" ? BINDS.product : BINDS.power));
  if (operator === "^") return style.power(part(a, BINDS.atom), part(b, BINDS.sum));
  return style.other(term, part);
}

/** Both ways with LaTeX's special characters work in pdfLaTeX and in KaTeX, and neither ends a formula in Markdown. */
const TEXT_COMMANDS: Readonly<Record<string, string>> = {
  "\\": "textbackslash",
  "^": "textasciicircum",
  "~": "textasciitilde",
  $: "textdollar",
  "|": "textbar",
  "<": "textless",
  ">": "textgreater",
};

export function latexText(command: "text" | "textit" | "texttt", text: string): string {
  const escaped = text.replace(/[\\^~$|<>#%&_{} ]/g, (sign) =>
    sign in TEXT_COMMANDS ? `\\${TEXT_COMMANDS[sign]}{}` : `\\${sign}`,
  );
  return `\\${command}{${escaped}}`;
}

/** Only one character may follow ^ or _ without braces. */
export const script = (latex: string): string => (latex.length === 1 ? latex : `{${latex}}`);

function latexOf(term: Term, part: (operand: Term, least: number) => string, notation: Notation): string {
  const { operator, operands } = term;
  const [a, b] = operands;
  const { inWords } = notation;
  const sign = signOf(term);
  if (sign) return `${part(a, BINDS.sum)} ${sign} ${part(b, BINDS.sum)}`;
  switch (operator) {
    case "and": {
      const [left, right] = operands.map((operand) => part(operand, BINDS.and));
      const shared = signOf(b) && part(b.operands[0], BINDS.sum);
      const last = a.operator === "and" ? a.operands[1] : a;
      if (shared && signOf(last) && part(last.operands[1], BINDS.sum) === shared)
        return left + right.slice(shared.length);
      return `${left} ${inWords ? "\\text{ and }" : "\\land"} ${right}`;
    }
    case "or":
      return operands
        .map((operand) => part(operand, operand.operator === "or" ? BINDS.or : BINDS.not))
        .join(inWords ? " \\text{ or } " : " \\lor ");
    case "not":
      return `${inWords ? "\\text{not }" : "\\lnot"} (${part(a, BINDS.or)})`;
    case "prime":
      return inWords
        ? `${part(a, BINDS.sum)} \\text{ is prime}`
        : `\\operatorname{prime}(${part(a, BINDS.sum)})`;
    case "floor":
      return `\\lfloor ${part(a, BINDS.product)} / ${part(b, BINDS.power)} \\rfloor`;
    case "/":
      return `${part(a, BINDS.product)} / ${part(b, BINDS.power)}`;
    case "%":
      return `${part(a, BINDS.power)} \\bmod ${part(b, BINDS.power)}`;
    case "abs":
      return `\\lvert ${part(a, BINDS.sum)} \\rvert`;
    case "prev":
      return notation.name(a.operator, b);
    default:
      // Of one operand, min and max take a list.
      if (!b && operator !== "gcd" && a.operands.length === 0 && !isNumber(a))
        return notation.name(`${operator}(${a.operator})`);
      return `\\${operator}(${operands.map((operand) => part(operand, BINDS.sum)).join(", ")})`;
  }
}

export function asLatex(term: Term, notation: Notation): string {
  return write(term, {
    leaf({ operator }) {
      if (/^["']/.test(operator)) return latexText("texttt", operator.slice(1, -1));
      return /^\d/.test(operator) ? grouped(operator, "\\,") : notation.name(operator);
    },
    minus: "-",
    times: (left, right) =>
      /^-?\d+$/.test(left) && /^[a-z](?![a-z])/i.test(right) ? left + right : `${left} \\cdot ${right}`,
    power: (base, exponent) => `${base}^${script(exponent)}`,
    other: (other, part) => latexOf(other, part, notation),
  });
}

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Only a constant of whole powers can be written without a formula. */
export function asText(term: Term): string | undefined {
  let isPlain = term.digits !== undefined;
  const text = write(term, {
    leaf: ({ operator }) => grouped(operator, "\u00a0"),
    minus: "−",
    times: (left, right) => `${left}·${right}`,
    power(base, exponent) {
      isPlain &&= /^\d+$/.test(exponent);
      return base + exponent.replace(/\d/g, (digit) => RAISED[Number(digit)]);
    },
    other() {
      isPlain = false;
      return "";
    },
  });
  return isPlain ? text : undefined;
}

/** Each number becomes its digits, so that a program could hold the result. */
export function inDigits(term: Term): Term {
  if (term.digits === undefined) return { ...term, operands: term.operands.map(inDigits) };
  const size = { operator: term.digits.replace("-", ""), operands: [] };
  return term.digits.startsWith("-") ? { operator: "-", operands: [size] } : size;
}

export function asCode(term: Term): string {
  return write(inDigits(term), {
    leaf: ({ operator }) => operator,
    minus: "-",
    times: (left, right) => `${left} * ${right}`,
    power: (base, exponent) => (/^\w+$/.test(exponent) ? `${base}^${exponent}` : `${base}^(${exponent})`),
    other({ operator, operands }, part) {
      const sign = operator === "floor" ? "/" : operator;
      if (sign === "/" || sign === "%")
        return `(${part(operands[0], BINDS.product)} ${sign} ${part(operands[1], BINDS.power)})`;
      const [first, ...rest] = operands.map((operand) => part(operand, BINDS.sum));
      return `${operator}(${[operator === "prev" ? first.slice("prev(".length, -1) : first, ...rest].join(", ")})`;
    },
  });
}
