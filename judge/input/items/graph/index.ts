import * as z from "zod/mini";
import { maxOf } from "../../../core/collections.ts";
import { flag } from "../../../core/schema.ts";
import type { Context } from "../../describe.ts";
import type { Item } from "../../description.ts";
import { isCut, mapEdits, shifted, without, type Span } from "../../edit.ts";
import { derive, minusOne } from "../../expression.ts";
import { describeScalar, scalarSchema } from "../../fields/index.ts";
import { simplifyList } from "../../fields/list.ts";
import { isNumberType } from "../../fields/number.ts";
import { fromKey, nameKey, sizeKey, type Written } from "../../keys.ts";
import { Range } from "../../range.ts";
import { atMost, notNegative } from "../../requirements.ts";
import { surveyList } from "../../survey.ts";
import { drawGraph } from "./draw.ts";
import { editGraph, grownGraph } from "./edit.ts";
import { everyGraph } from "./every.ts";
import { readGraph } from "./read.ts";
import { Components, EdgeSet, isForest, mostEdges, type Graph, type GraphSpec } from "./rules.ts";

const commonKeys = () => ({
  name: nameKey(),
  nodes: sizeKey("How many nodes"),
  weight: z.optional(scalarSchema()),
  from: fromKey(),
});

export const treeKeys = () =>
  ({ ...commonKeys(), parents: z.optional(flag("One line with each later node's parent.")) }) as const;

export const graphKeys = () =>
  ({
    ...commonKeys(),
    edges: sizeKey("How many edges"),
    simple: z.optional(flag("No loops, and no edge twice.")),
    connected: z.optional(flag("In one piece, whatever the edges' directions.")),
    directed: z.optional(flag("u v and v u are different edges.")),
    acyclic: z.optional(flag("No cycles.")),
  }) as const;

type WrittenGraph = Written<typeof treeKeys> & Partial<Written<typeof graphKeys>>;

export function describeGraph(written: WrittenGraph, context: Context): Item {
  const nodes = context.at("nodes").expression(written.nodes);
  const isTree = written.edges === undefined;
  const { name = isTree ? "tree" : "graph", from: firstNode = 1, parents = false } = written;
  const { simple = false, connected = isTree, directed = false, acyclic = isTree } = written;
  if (parents && written.weight !== undefined)
    throw context.error("A line of parents has no weights. Describe them as a list after it.");
  const edges = written.edges === undefined ? minusOne(nodes) : context.at("edges").expression(written.edges);
  const weight =
    written.weight === undefined ? undefined : describeScalar(written.weight, context.at("weight"));
  if (weight && !isNumberType(weight))
    throw context.at("weight").error("This must be a range of numbers, such as 1..1e9.");
  return graphItem({ name, nodes, edges, firstNode, weight, simple, connected, directed, acyclic, parents });
}

/** In a graph that must stay connected, a node that goes is merged into a neighbour. Elsewhere its edges go too. */
function cutNodes({ from, to, weights }: Graph, spec: GraphSpec, span: Span): Graph {
  const goes = (node: number): boolean => node >= span.start && node < span.start + span.count;
  const neighbours = new Map<number, number[]>();
  const link = (a: number, b: number): unknown =>
    goes(b) && (neighbours.get(a)?.push(b) ?? neighbours.set(a, [b]));
  if (spec.connected)
    from.forEach((node, edge) => [link(node, to[edge]), spec.parents || link(to[edge], node)]);
  const mergedInto = new Map<number, number>();
  for (const node of neighbours.keys()) if (!goes(node)) mergedInto.set(node, node);
  for (const [node, target] of mergedInto)
    for (const next of neighbours.get(node) ?? []) if (!mergedInto.has(next)) mergedInto.set(next, target);

  const nodes = maxOf([...from, ...to], Number) + 1;
  const seen = new EdgeSet(nodes, spec.directed);
  const components = isForest(spec) ? new Components(nodes) : undefined;
  const kept: Graph = { from: [], to: [], weights: [] };
  from.forEach((node, edge) => {
    const [a, b] = [node, to[edge]].map((end) => mergedInto.get(end) ?? end);
    if (goes(a) || goes(b) || (a === b && node !== to[edge])) return;
    if ((spec.simple && !seen.add(a, b)) || components?.join(a, b) === false) return;
    kept.from.push(shifted(a, span));
    kept.to.push(shifted(b, span));
    if (spec.weight) kept.weights.push(weights[edge]);
  });
  return kept;
}

function graphItem(spec: GraphSpec): Item<Graph> {
  const { name, nodes, edges, firstNode, weight } = spec;
  const fewest = derive("", [nodes], (count) => (spec.connected ? count - 1n : 0n));
  const most = derive("", [nodes, edges], (count, wanted) => mostEdges(spec, count) ?? wanted);
  return {
    sizes: [new Range(nodes), new Range(edges)],
    edgeCounts: edges.names.filter((size) => !nodes.names.includes(size)),
    boundsName: weight && name,
    namedRanges: weight?.namedRanges(`a weight of ${name}`),
    requirements: [
      notNegative(nodes, name),
      notNegative(edges, name),
      atMost(fewest, edges, `${name} has too few edges to be connected`),
      atMost(edges, most, `${name} has too many edges for its nodes`),
      ...(weight?.requirements(`the weight of ${name}`) ?? []),
    ],
    narrow: (narrowing) =>
      graphItem({ ...spec, weight: narrowing.name === name ? weight?.narrow(narrowing) : weight }),
    read: (parser) => readGraph(parser, spec),
    draw: (drawing) => drawGraph(drawing, spec),
    every: (listing) => everyGraph(listing, spec),
    survey: ({ weights }, survey) => surveyList(survey, weights, weight?.range),
    print({ from, to, weights }, lines) {
      if (spec.parents) return void lines.push(from.map((parent) => parent + firstNode).join(" "));
      for (let edge = 0; edge < from.length; edge++) {
        const ends = `${from[edge] + firstNode} ${to[edge] + firstNode}`;
        lines.push(weight ? `${ends} ${weight.print(weights[edge])}` : ends);
      }
    },
    measure({ from, weights }, size) {
      size.count += 2 * from.length;
      for (const value of weights) weight?.measure(value, size);
    },
    simplify: (graph) =>
      weight ? mapEdits(simplifyList(weight, graph.weights), (weights) => ({ ...graph, weights })) : [],
    walk: (graph, walk) =>
      weight ? { ...graph, weights: graph.weights.map((value) => walk.at(weight, value, name)) } : graph,
    edit: (graph, { drawing }) => editGraph(graph, spec, drawing),
    halfway: (a, b, either) => ({
      ...(String([a.from, a.to]) === String([b.from, b.to]) || a.from.length !== b.from.length
        ? a
        : either(a, b)),
      weights: a.weights,
    }),
    cut(graph, cut) {
      if (cut.count < 0) return grownGraph(graph, spec, cut);
      if (isCut(nodes, cut)) return cutNodes(graph, spec, cut);
      if (!isCut(edges, cut)) return graph;
      const { from, to, weights } = graph;
      return { from: without(from, cut), to: without(to, cut), weights: without(weights, cut) };
    },
    counts: ({ from }) => [[edges.text, BigInt(from.length)]],
    repair: (graph, scope) => ({
      ...graph,
      weights: graph.weights.map((value) => weight?.repair?.(value, scope) ?? value),
    }),
  };
}
