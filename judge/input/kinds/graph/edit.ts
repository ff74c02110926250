// Small edits of a graph. They may break its rules, which the parser then finds.
import { maxOf } from "../../../core/collections.ts";
import { rearranged } from "../../choose/varied/sequences.ts";
import type { Drawing } from "../../draw.ts";
import { isCut, type Cut } from "../../model/edits.ts";
import type { Graph, GraphSpec } from "./rules.ts";

/** Moves one end of an edge, turns an edge round, or changes the edges' order. */
export function editGraph(graph: Graph, spec: GraphSpec, { random, scope }: Drawing): Graph {
  const { from, to, weights } = graph;
  if (from.length === 0) return graph;
  const edge = random.int(0, from.length - 1);
  const node = random.int(0, spec.parents ? edge : Number(spec.nodes.evaluate(scope)) - 1);
  if (spec.parents || random.chance(0.35)) return { ...graph, from: from.with(edge, node) };
  if (random.chance(0.55)) return { ...graph, to: to.with(edge, node) };
  if (random.chance(0.5)) return { ...graph, from: from.with(edge, to[edge]), to: to.with(edge, from[edge]) };
  const order = rearranged([...from.keys()], random, (a, b) => from[a] - from[b] || to[a] - to[b]);
  const ordered = <T>(items: readonly T[]): T[] => items.map((_, at) => items[order[at]]);
  return { from: ordered(from), to: ordered(to), weights: weights.map(ordered) };
}

/** With a new leaf on the node at the cut, or with a new edge from the start of the edge at the cut. */
export function grownGraph(graph: Graph, spec: GraphSpec, cut: Cut): Graph {
  const { from, to, weights } = graph;
  const isNode = isCut(spec.nodes, cut);
  if (from.length === 0 || !(isCut(spec.edges, cut) || (isNode && spec.connected))) return graph;
  const nodes = maxOf([...from, ...to], Number) + 1;
  const edge = Math.min(cut.start, from.length - 1);
  const [a, b] = isNode ? [cut.start, nodes] : [from[edge], spec.simple ? (to[edge] + 1) % nodes : to[edge]];
  return { from: [...from, a], to: [...to, b], weights: weights.map((column) => [...column, column[edge]]) };
}
