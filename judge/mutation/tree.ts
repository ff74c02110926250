// This turns Lezer's syntax trees into plain data.
import type { Parser } from "@lezer/common";
import { MOST_SOURCE_DEPTH, tooDeep } from "../core/source-limits.ts";
import type { TextSpan } from "./operators.ts";

export interface SyntaxNode extends TextSpan {
  readonly name: string;
  readonly text: string;
  readonly parent?: SyntaxNode;
  readonly children: SyntaxNode[];
  /** The parser had to guess somewhere in it. */
  hasError: boolean;
}

/** A walk of the tree may recurse, since a deep one throws a `PastSourceLimit`. */
export function parse(parser: Parser, source: string): SyntaxNode {
  // The parser itself would take minutes over deep calls.
  let depth = 0;
  for (const [bracket] of source.matchAll(/[()]/g))
    if ((depth += bracket === "(" ? 1 : -1) > MOST_SOURCE_DEPTH) throw tooDeep();
  const open: SyntaxNode[] = [];
  const closed: SyntaxNode[] = [];
  parser.parse(source).iterate({
    enter({ name, from: start, to: end, type }) {
      if (name.endsWith("Comment")) return false;
      const parent = open.at(-1);
      const text = source.slice(start, end);
      const node = { name, start, end, text, parent, children: [], hasError: type.isError };
      parent?.children.push(node);
      if (open.push(node) > MOST_SOURCE_DEPTH) throw tooDeep();
      return true;
    },
    leave() {
      const [node] = open.splice(-1);
      node.hasError ||= node.children.some(({ hasError }) => hasError);
      closed[0] = node;
    },
  });
  return closed[0];
}

/** Lists the node and all below it, without those that are `skipped` and all below them. */
export function nodesIn(
  node: SyntaxNode,
  skipped: (node: SyntaxNode) => boolean = () => false,
): SyntaxNode[] {
  return skipped(node) ? [] : [node, ...node.children.flatMap((child) => nodesIn(child, skipped))];
}

/** Lists the node, its parent, and so on. */
export function ancestry(node: SyntaxNode | undefined): SyntaxNode[] {
  const line: SyntaxNode[] = [];
  for (let each = node; each; each = each.parent) line.push(each);
  return line;
}

/** Lists the children that are more than a keyword or punctuation. */
export function partsOf({ children }: SyntaxNode): SyntaxNode[] {
  return children.filter(({ name }) => /^[A-Z]/.test(name));
}
