// The mistakes that people make in a solution, as replacements in its text.
import type { ArrayExpression, BinaryExpression, Node, Span } from "oxc-parser";

export interface Mutation extends Span {
  readonly text: string;
  readonly kind: string;
  /** The code to show round the change. */
  readonly context?: Span;
}

const OPERATORS: Readonly<Record<string, readonly string[]>> = {
  "<": ["<="],
  "<=": ["<"],
  ">": [">="],
  ">=": [">"],
  "===": ["!=="],
  "!==": ["==="],
  "==": ["!="],
  "!=": ["=="],
  "+": ["-"],
  "-": ["+"],
  "*": ["+"],
  "&&": ["||"],
  "||": ["&&"],
  "+=": ["-=", "="],
  "-=": ["+="],
};

const NARROWER: Readonly<Record<string, readonly string[]>> = {
  Float64Array: ["Float32Array", "Int32Array"],
  Int32Array: ["Int16Array", "Int8Array"],
  Uint32Array: ["Uint16Array", "Uint8Array"],
  Int16Array: ["Int8Array"],
  Uint16Array: ["Uint8Array"],
};

const METHODS: Readonly<Record<string, string>> = {
  min: "max",
  max: "min",
  floor: "ceil",
  ceil: "floor",
  shift: "pop",
  some: "every",
  every: "some",
};

const MOST_TABLE_ENTRIES = 32;

function replace({ start, end }: Span, text: string, kind: string, context?: Span): Mutation {
  return { start, end, text, kind, context };
}

function operatorMutations(
  node: { left: Span; right: Span; operator: string } & Span,
  source: string,
): Mutation[] {
  const start = source.indexOf(node.operator, node.left.end);
  const kind = /[<>]|==|!=/.test(node.operator) ? "comparison" : "operator";
  return (OPERATORS[node.operator] ?? []).map((other) =>
    replace({ start, end: start + node.operator.length }, other, kind, node),
  );
}

/** A bound that stops one short, which changing < to <= cannot give. */
function offByOne(node: BinaryExpression, source: string): Mutation[] {
  if (!["<", ">="].includes(node.operator) || node.right.type === "Literal") return [];
  return [replace(node.right, `${source.slice(node.right.start, node.right.end)} - 1`, "off-by-one", node)];
}

function droppedEntries({ elements }: ArrayExpression): Mutation[] {
  const entries = elements.filter((entry) => entry !== null);
  if (entries.length < 2 || entries.length > MOST_TABLE_ENTRIES) return [];
  return entries.map((entry, index) => {
    const span =
      index === 0
        ? { start: entry.start, end: entries[1].start }
        : { start: entries[index - 1].end, end: entry.end };
    return replace(span, "", "dropped-entry", entry);
  });
}

/** With the code round them, since a bare number says little. */
function changedConstants(node: Node): Mutation[] {
  const children = Object.values(node).flat() as (Node | null)[];
  return children.flatMap((child) => {
    const isNegative = child?.type === "UnaryExpression" && child.operator === "-";
    const literal = isNegative ? child.argument : child;
    if (!child || literal?.type !== "Literal" || (node.type === "UnaryExpression" && node.operator === "-"))
      return [];
    const { value } = literal;
    if (typeof value === "boolean") return [replace(child, String(!value), "constant", node)];
    if (typeof value !== "bigint" && !(typeof value === "number" && Number.isSafeInteger(value))) return [];
    const signed = BigInt(value) * (isNegative ? -1n : 1n);
    // A large constant is a capacity or an infinity, and the likely mistake is one that is too small.
    const others = [signed + 1n, signed - 1n, ...(value >= 1000 ? [signed / 10n] : [])];
    return others.map((other) =>
      replace(child, `${other}${typeof value === "bigint" ? "n" : ""}`, "constant", node),
    );
  });
}

function ownMutations(node: Node, source: string): Mutation[] {
  const textOf = ({ start, end }: Span): string => source.slice(start, end);
  switch (node.type) {
    case "BinaryExpression":
      return [...operatorMutations(node, source), ...offByOne(node as BinaryExpression, source)];
    case "AssignmentExpression":
      return operatorMutations(node, source);
    case "LogicalExpression":
      return [
        ...operatorMutations(node, source),
        replace({ start: node.left.start, end: node.right.start }, "", "dropped-condition", node.left),
        replace({ start: node.left.end, end: node.right.end }, "", "dropped-condition", node.right),
      ];
    case "IfStatement":
      return ["false", "true"].map((always) => replace(node.test, always, "dropped-condition"));
    case "ConditionalExpression":
      return [node.consequent, node.alternate].map((branch) =>
        replace(node, textOf(branch), "dropped-condition"),
      );
    case "ExpressionStatement":
    case "BreakStatement":
    case "ContinueStatement":
      return [replace(node, ";", "dropped-statement")];
    case "ArrayExpression":
      return droppedEntries(node);
    case "Identifier":
      return Object.hasOwn(NARROWER, node.name)
        ? NARROWER[node.name].map((type) => replace(node, type, "narrow-array"))
        : [];
    case "CallExpression": {
      const method =
        node.callee.type === "MemberExpression" && !node.callee.computed ? node.callee.property : undefined;
      return method && Object.hasOwn(METHODS, method.name)
        ? [replace(method, METHODS[method.name], "wrong-function", node.callee)]
        : [];
    }
    default:
      return [];
  }
}

export function mutationsIn(node: Node, source: string): Mutation[] {
  return [...ownMutations(node, source), ...changedConstants(node)];
}
