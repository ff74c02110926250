// An edit may break a graph's rules, which the parser then finds.
import { maxOf } from "../../../core/collections.ts";
import { rearranged } from "../../choose/varied/sequences.ts";
import type { Drawing } from "../../model/drawing.ts";
import { isCut, shifted, type Cut, type Span } from "../../model/edits.ts";
import { Components, EdgeSet, isForest, type Graph, type GraphSpec } from "./rules.ts";

/** It moves one end of an edge, turns an edge round, or changes the edges' order. */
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

/** The node at the cut gets a new leaf, or the start of the edge at the cut gets a new edge. */
export function grownGraph(graph: Graph, spec: GraphSpec, cut: Cut): Graph {
  const { from, to, weights } = graph;
  const isNode = isCut(spec.nodes, cut);
  if (from.length === 0 || !(isCut(spec.edges, cut) || (isNode && spec.connected))) return graph;
  const nodes = maxOf([...from, ...to], Number) + 1;
  const edge = Math.min(cut.start, from.length - 1);
  const [a, b] = isNode ? [cut.start, nodes] : [from[edge], spec.simple ? (to[edge] + 1) % nodes : to[edge]];
  return { from: [...from, a], to: [...to, b], weights: weights.map((column) => [...column, column[edge]]) };
}

/** In a graph that must stay connected, a node that goes is merged into a neighbour. Elsewhere its edges go too. */
export function cutNodes({ from, to, weights }: Graph, spec: GraphSpec, span: Span): Graph {
  const goes = (node: number): boolean => node >= span.start && node < span.start + span.count;
  const neighbours = new Map<number, number[]>();
  const link = (a: number, b: number): unknown =>
    goes(b) && (neighbours.get(a)?.push(b) ?? neighbours.set(a, [b]));
  if (spec.connected || spec.reaches)
    from.forEach((node, edge) => [
      link(node, to[edge]),
      spec.parents || (spec.reaches && spec.directed) || link(to[edge], node),
    ]);
  const mergedInto = new Map<number, number>();
  for (const node of neighbours.keys()) if (!goes(node)) mergedInto.set(node, node);
  for (const [node, target] of mergedInto)
    for (const next of neighbours.get(node) ?? []) if (!mergedInto.has(next)) mergedInto.set(next, target);

  const nodes = maxOf([...from, ...to], Number) + 1;
  const seen = new EdgeSet(nodes, spec.directed);
  const components = isForest(spec) ? new Components(nodes) : undefined;
  const kept = { from: [] as number[], to: [] as number[], edges: [] as number[] };
  from.forEach((node, edge) => {
    const [a, b] = [node, to[edge]].map((end) => mergedInto.get(end) ?? end);
    if (goes(a) || goes(b) || (a === b && node !== to[edge])) return;
    if ((spec.simple && !seen.add(a, b)) || components?.join(a, b) === false) return;
    kept.from.push(shifted(a, span));
    kept.to.push(shifted(b, span));
    kept.edges.push(edge);
  });
  return {
    from: kept.from,
    to: kept.to,
    weights: weights.map((column) => kept.edges.map((edge) => column[edge])),
  };
}
