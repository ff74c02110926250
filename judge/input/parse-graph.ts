import { formatCount, formatNumber } from "../core/units.ts";
import type { GraphItem, NumberType } from "./description.ts";
import { clamp, constant, type Scope } from "./expression.ts";
import { Components, EdgeSet, hasDirectedCycle, isForest } from "./graph-rules.ts";
import { readNumber } from "./parse-field.ts";
import type { Reader } from "./reader.ts";
import type { GraphPart } from "./value.ts";

const MOST_JOINED_NODES = 2 ** 28;

function nodeType(first: number, count: number): NumberType {
  return {
    kind: "number",
    decimals: 0,
    range: { low: constant(BigInt(first)), high: constant(BigInt(first + count - 1)) },
  };
}

function readParents(reader: Reader, item: GraphItem, edges: number, scope: Scope): GraphPart {
  const from: number[] = [];
  for (let child = 1; child <= edges; child++) {
    const label = (): string => `the parent of node ${child + item.firstNode}`;
    from.push(Number(readNumber(reader, nodeType(item.firstNode, child), scope, label)) - item.firstNode);
  }
  reader.endLine();
  return { kind: "graph", item, from, to: from.map((_, edge) => edge + 1), weights: [] };
}

export function readGraph(reader: Reader, item: GraphItem, scope: Scope): GraphPart {
  const [nodes, edges] = [item.nodes, item.edges].map((size) =>
    Number(clamp(size.evaluate(scope), 0n, 2n ** 52n)),
  );
  if (item.parents) return readParents(reader, item, edges, scope);
  const { name, firstNode } = item;
  const needsComponents = item.connected || isForest(item);
  if (needsComponents && nodes > MOST_JOINED_NODES) {
    throw reader.fault(
      `${name} has ${formatNumber(nodes)} nodes; at most ${formatNumber(MOST_JOINED_NODES)} can be checked`,
    );
  }
  const components = needsComponents ? new Components(nodes) : undefined;
  const seen = item.simple ? new EdgeSet(nodes, item.directed) : undefined;
  const node = nodeType(firstNode, nodes);
  const from: number[] = [];
  const to: number[] = [];
  const weights: bigint[] = [];
  const edge = (): string => `edge ${formatNumber(from.length + 1)} of ${name}`;
  const end = () => `a node in ${edge()}`;
  const weight = () => `the weight of ${edge()}`;
  while (from.length < edges) {
    const start = reader.offset;
    const a = Number(readNumber(reader, node, scope, end)) - firstNode;
    const b = Number(readNumber(reader, node, scope, end)) - firstNode;
    if (a === b && (item.simple || item.acyclic))
      throw reader.fault(`${edge()} is a loop; allowed: two different nodes`, start);
    if (seen && !seen.add(a, b))
      throw reader.fault(`${edge()} repeats an earlier one; allowed: each edge once`, start);
    if (components && !components.join(a, b) && isForest(item)) {
      throw reader.fault(`${edge()} closes a cycle; allowed: no cycles`, start);
    }
    if (item.weight) weights.push(readNumber(reader, item.weight, scope, weight));
    from.push(a);
    to.push(b);
    if (from.length < edges) reader.endLine();
  }
  // What is wrong with the whole is reported on its last line.
  if (item.connected && components && components.count > 1) {
    throw reader.fault(
      `${name} is in ${formatCount(components.count, "piece")}; allowed: a connected graph`,
      reader.offset,
    );
  }
  if (item.acyclic && item.directed && hasDirectedCycle({ from, to })) {
    throw reader.fault(`${name} has a cycle; allowed: no cycles`, reader.offset);
  }
  if (edges > 0) reader.endLine();
  return { kind: "graph", item, from, to, weights };
}
