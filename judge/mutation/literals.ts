// This lists the mistakes in numbers, strings and calls, for any language that Lezer parses.
import { neighbours, replace, type Mutation } from "./operators.ts";
import { ancestry, type SyntaxNode } from "./tree.ts";

const OPPOSITES = [
  ["min", "max"],
  ["MIN", "MAX"],
  ["fmin", "fmax"],
  ["chmin", "chmax"],
  ["min_element", "max_element"],
  ["floor", "ceil"],
  ["lower_bound", "upper_bound"],
  ["bisect_left", "bisect_right"],
  ["any", "all"],
  ["any_of", "all_of"],
];
const FEW_DECIMALS = 2;

/** Gives the code round a literal, which says little alone. */
function contextOf(node: SyntaxNode): SyntaxNode {
  const round = ancestry(node.parent).find(({ name }) => !/^(Unary|Arg|Subscript$|Slice)/.test(name));
  return round && round.text.length < 60 ? round : node;
}

function otherNumbers(literal: string): string[] {
  const plain = literal.replace(/['_]/g, "");
  const [, digits, suffix] = /^(0x[\da-f]+|0b[01]+|[1-9]\d*|0)([ul]*)$/i.exec(plain) ?? [];
  if (digits) return neighbours(BigInt(digits)).map((other) => `${other}${suffix}`);
  const [, mantissa, exponent] = /^([\d.]+)e([-+]?\d+)$/i.exec(plain) ?? [];
  // Half the exponent gives an infinity that is too small, or an epsilon that is too large.
  if (mantissa) return [`${mantissa}e${Math.trunc(Number(exponent) / 2)}`];
  return /^\d*\.\d*$/.test(plain) && Number(plain) > 0 ? ["0.0"] : [];
}

export function changedNumber(node: SyntaxNode): Mutation[] {
  return otherNumbers(node.text).map((other) => replace(node, other, "constant", contextOf(node)));
}

export function changedTruth(node: SyntaxNode): Mutation[] {
  const other = { true: "false", false: "true", True: "False", False: "True" }[node.text];
  return other ? [replace(node, other, "constant", contextOf(node))] : [];
}

/** A letter or digit is often the end of a range, so it moves both ways. Blanks only lay out the output. */
export function changedCharacter(node: SyntaxNode): Mutation[] {
  const [, quote, character] = /^(['"])([!-~])\1$/.exec(node.text) ?? [];
  if (!character) return [];
  return (/\w/.test(character) ? [1, -1] : [1])
    .map((step) => String.fromCharCode(character.charCodeAt(0) + step))
    .map((other) => (/[^!-~]|['"\\{}]/.test(other) ? "?" : other))
    .map((other) => replace(node, quote + other + quote, "character", contextOf(node)));
}

/**
 * Lowers the decimals in a format for printf, % or str.format, or the digits that are given to setprecision or round.
 */
export function fewerDecimals(node: SyntaxNode): Mutation[] {
  const places = node.name === "Number" ? /^\d+$/g : /(?<=[%:]\d*\.)\d+(?=[lL]?[feg])/g;
  return [...node.text.matchAll(places)]
    .filter(([digits]) => Number(digits) > 0)
    .map(({ 0: digits, index }) => {
      const span = { start: node.start + index, end: node.start + index + digits.length };
      return replace(span, String(Math.min(FEW_DECIMALS, Number(digits) - 1)), "precision", contextOf(node));
    });
}

/** `exists` says whether the program can call a function of that name. */
export function changedCall(call: SyntaxNode, exists: (name: string) => boolean): Mutation[] {
  const [callee, list] = call.children;
  if (/^(std::|math\.)?(f|l|ll)?absl?$/.test(callee.text) && !/^\(\s*\*/.test(list.text))
    return [replace(call, list.text, "dropped-abs")];
  const name = /\w*$/.exec(callee.text)?.[0] ?? "";
  const other = OPPOSITES.find((pair) => pair.includes(name))?.find((each) => each !== name);
  const span = { start: callee.end - name.length, end: callee.end };
  return other && exists(other) ? [replace(span, other, "wrong-function", call)] : [];
}
