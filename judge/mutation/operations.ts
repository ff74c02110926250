// This lists the mistakes in operators, for any language that Lezer parses. Its grammars are made for highlighting, and
// take x = a > b for (x = a) > b, and not a or b for not (a or b). So an expression is laid out flat, and each
// operator's sides are found by its precedence.
import { changedOperator, oneLess, replace, STOPS_AT, type Mutation, type TextSpan } from "./operators.ts";
import { partsOf, type SyntaxNode } from "./tree.ts";

export interface Dialect {
  /**
   * The binary operators are listed by level, the loosest first. Assignments and the ternary operator are looser still.
   */
  readonly precedence: readonly (readonly string[])[];
  /** This says what operators turn into, where that differs from other languages. */
  readonly operators: Readonly<Record<string, readonly string[]>>;
}

export interface Operation {
  readonly operator: string;
  readonly at: TextSpan;
  readonly left: TextSpan;
  readonly right: TextSpan;
}

const INFIX = /^(Binary|Assignment|Conditional)Expression$|^UpdateStatement$/;
const PREFIX = /^(Cast|Unary|Pointer)Expression$/;

function operandsOf(node: SyntaxNode): TextSpan[] {
  const parts = partsOf(node).filter(({ name }) => !name.endsWith("Op"));
  if (INFIX.test(node.name)) return parts.flatMap(operandsOf);
  if (!PREFIX.test(node.name) || parts.length === 0) return [node];
  const [first, ...rest] = operandsOf(parts[parts.length - 1]);
  return [{ start: node.start, end: first.end }, ...rest];
}

/** Lists the operations of a whole expression, from left to right. A part of one has none of its own. */
export function operationsOf(node: SyntaxNode, { precedence }: Dialect): Operation[] {
  const isChain = ({ name }: SyntaxNode): boolean => INFIX.test(name) || PREFIX.test(name);
  if (!isChain(node) || (node.parent && isChain(node.parent))) return [];
  const operands = operandsOf(node);
  const links = operands.slice(1).map((next, index) => {
    const gap = node.text.slice(operands[index].end - node.start, next.start - node.start);
    const bare = gap.replace(/#.*|\\$/gm, (comment) => " ".repeat(comment.length));
    const start = operands[index].end + bare.search(/\S/);
    const operator = bare.trim().replace(/\s+/g, " ");
    const level = precedence.findIndex((operators) => operators.includes(operator));
    return { operator, level, at: { start, end: start + bare.trim().length } };
  });
  return links.map(({ operator, level, at }, index) => {
    const first = links.findLastIndex((link, other) => other < index && link.level <= level) + 1;
    const last = links.findIndex((link, other) => other > index && link.level <= level);
    return {
      operator,
      at,
      left: { start: operands[first].start, end: operands[index].end },
      right: { start: operands[index + 1].start, end: operands[last < 0 ? links.length : last].end },
    };
  });
}

export function operationMutations(
  source: string,
  { operator, at, left, right }: Operation,
  { operators }: Dialect,
): Mutation[] {
  const whole = { start: left.start, end: right.end };
  const tail = { start: left.end, end: right.end };
  // In C++, the && that was parsed may be spelled and.
  const spelled = source.startsWith("and", at.start) ? { ...at, end: at.start + "and".length } : at;
  const changed = changedOperator(spelled, operator, whole, operators);
  if (["&&", "||", "and", "or"].includes(operator))
    return [
      ...changed,
      replace({ start: left.start, end: right.start }, "", "dropped-condition", left),
      replace(tail, "", "dropped-condition", right),
    ];
  if (operator === "%") return [replace(tail, "", "dropped-modulo")];
  const isLiteral = /^(\d\w*|'.+'|".+")$/.test(source.slice(right.start, right.end));
  return STOPS_AT.includes(operator) && !isLiteral ? [...changed, oneLess(source, right, whole)] : changed;
}
