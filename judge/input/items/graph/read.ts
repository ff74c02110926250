import { formatCount, formatNumber } from "../../../core/units.ts";
import { clamp, constant } from "../../expression.ts";
import { readNumber, type NumberSpec } from "../../fields/number.ts";
import type { Parser } from "../../parse.ts";
import { Range } from "../../range.ts";
import { Components, EdgeSet, hasDirectedCycle, isForest, type Graph, type GraphSpec } from "./rules.ts";

const MOST_JOINED_NODES = 2 ** 28;

function nodeSpec(first: number, count: number): NumberSpec {
  return { decimals: 0, range: new Range(constant(BigInt(first)), constant(BigInt(first + count - 1))) };
}

function readParents(parser: Parser, spec: GraphSpec, edges: number): Graph {
  const from: number[] = [];
  for (let child = 1; child <= edges; child++) {
    const label = (): string => `the parent of node ${child + spec.firstNode}`;
    from.push(Number(readNumber(parser, nodeSpec(spec.firstNode, child), label)) - spec.firstNode);
  }
  parser.reader.endLine();
  return { from, to: from.map((_, edge) => edge + 1), weights: [] };
}

export function readGraph(parser: Parser, spec: GraphSpec): Graph {
  const { reader, scope } = parser;
  const [nodes, edges] = [spec.nodes, spec.edges].map((size) =>
    Number(clamp(size.evaluate(scope), 0n, 2n ** 52n)),
  );
  if (spec.parents) return readParents(parser, spec, edges);
  const { name, firstNode } = spec;
  const needsComponents = spec.connected || isForest(spec);
  if (needsComponents && nodes > MOST_JOINED_NODES) {
    throw reader.error(
      `${name} has ${formatNumber(nodes)} nodes; at most ${formatNumber(MOST_JOINED_NODES)} can be checked`,
    );
  }
  const components = needsComponents ? new Components(nodes) : undefined;
  const seen = spec.simple ? new EdgeSet(nodes, spec.directed) : undefined;
  const node = nodeSpec(firstNode, nodes);
  const from: number[] = [];
  const to: number[] = [];
  const weights: bigint[] = [];
  const edge = (): string => `edge ${formatNumber(from.length + 1)} of ${name}`;
  const end = () => `a node in ${edge()}`;
  const weight = () => `the weight of ${edge()}`;
  while (from.length < edges) {
    const start = reader.offset;
    const a = Number(readNumber(parser, node, end)) - firstNode;
    const b = Number(readNumber(parser, node, end)) - firstNode;
    if (a === b && (spec.simple || spec.acyclic))
      throw reader.error(`${edge()} is a loop; allowed: two different nodes`, start);
    if (seen && !seen.add(a, b))
      throw reader.error(`${edge()} repeats an earlier one; allowed: each edge once`, start);
    if (components && !components.join(a, b) && isForest(spec))
      throw reader.error(`${edge()} closes a cycle; allowed: no cycles`, start);
    if (spec.weight) weights.push(spec.weight.read(parser, weight));
    from.push(a);
    to.push(b);
    if (from.length < edges) reader.endLine();
  }
  // What is wrong with the whole is reported on its last line.
  if (spec.connected && components && components.count > 1) {
    throw reader.error(
      `${name} is in ${formatCount(components.count, "piece")}; allowed: a connected graph`,
      reader.offset,
    );
  }
  if (spec.acyclic && spec.directed && hasDirectedCycle({ from, to }))
    throw reader.error(`${name} has a cycle; allowed: no cycles`, reader.offset);
  if (edges > 0) reader.endLine();
  return { from, to, weights };
}
