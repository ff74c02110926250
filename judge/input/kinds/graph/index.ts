import * as z from "zod/mini";
import { maxOf } from "../../../core/collections.ts";
import { flag, type KeyPath } from "../../../core/schema.ts";
import type { Context } from "../../describe.ts";
import type { Item, ScalarType } from "../../model/description.ts";
import { isCut, mapEdits, shifted, without, type Span } from "../../model/edits.ts";
import { derive, minusOne } from "../../model/expression.ts";
import { Range } from "../../model/range.ts";
import { atMost, notNegative, type Requirement } from "../../model/requirements.ts";
import { addListTraits } from "../../model/trait-collector.ts";
import type { FieldValue, Scalar } from "../../model/value.ts";
import { scalarSchema } from "../fields/index.ts";
import { listKeys } from "../fields/list.ts";
import { fromKey, nameKey, sizeKey, type Written } from "../keys.ts";
import { lineItem, type LineItem } from "../line.ts";
import { drawGraph, lowerFirst } from "./draw.ts";
import { editGraph, grownGraph } from "./edit.ts";
import { everyGraph } from "./every.ts";
import { readGraph } from "./read.ts";
import { Components, EdgeSet, isForest, mostEdges, type Graph, type GraphSpec } from "./rules.ts";
import {
  areLinked,
  columnsOf,
  describeWeights,
  rowsOf,
  simplifyWeights,
  typesOf,
  weightsSchema,
} from "./weights.ts";

const commonKeys = () => ({
  name: nameKey(),
  nodes: sizeKey("How many nodes"),
  weight: z.optional(weightsSchema()),
  degree: z.optional(sizeKey("The most edges at one node")),
  ordered: z.optional(flag("Each edge names its lower node first.")),
  from: fromKey(),
});

export const treeKeys = () =>
  ({
    ...commonKeys(),
    parents: z.optional(flag("One line with each later node's parent.")),
    // These three are for a TreeNode.
    each: z.optional(scalarSchema()),
    distinct: listKeys().distinct,
    sorted: listKeys().sorted,
  }) as const;

export const graphKeys = () =>
  ({
    ...commonKeys(),
    edges: sizeKey("How many edges"),
    simple: z.optional(flag("No loops, and no edge twice.")),
    connected: z.optional(flag("In one piece, whatever the edges' directions.")),
    directed: z.optional(flag("u v and v u are different edges.")),
    acyclic: z.optional(flag("No cycles.")),
    loops: z.optional(flag("An edge may join a node to itself.")),
    reaches: z.optional(z.enum(["last", "all"])),
  }) as const;

type WrittenGraph = Written<typeof treeKeys> & Partial<Written<typeof graphKeys>>;

export interface GraphItem extends Item<Graph> {
  readonly weights: readonly ScalarType[];
}

export function describeGraph(written: WrittenGraph, context: Context): GraphItem {
  if ((written.each ?? written.distinct ?? written.sorted) !== undefined)
    throw context.error(
      "each, distinct and sorted are for a TreeNode. Describe the nodes' values as a list of their own.",
    );
  const nodes = context.at("nodes").expression(written.nodes);
  const isTree = written.edges === undefined;
  const { name = isTree ? "tree" : "graph", from: firstNode = 1, parents = false } = written;
  const { simple = false, connected = isTree, directed = false, acyclic = isTree } = written;
  if (parents && written.weight !== undefined)
    throw context.error("A line of parents has no weights. Describe them as a list after it.");
  const edges = written.edges === undefined ? minusOne(nodes) : context.at("edges").expression(written.edges);
  const { ordered = false, reaches } = written;
  const mayLoop = !simple && !acyclic && !ordered;
  if (written.loops && !mayLoop)
    throw context.at("loops").error("A simple, acyclic or ordered graph has no loops.");
  const loops = written.loops ?? mayLoop;
  const degree = written.degree === undefined ? undefined : context.at("degree").expression(written.degree);
  const weights = describeWeights(written.weight, name, context.at("weight"));
  const flags = { simple, connected, directed, acyclic, parents, ordered, loops };
  return graphItem({ name, nodes, edges, firstNode, weights, degree, reaches, ...flags }, context.path);
}

/** In a graph that must stay connected, a node that goes is merged into a neighbour. Elsewhere its edges go too. */
function cutNodes({ from, to, weights }: Graph, spec: GraphSpec, span: Span): Graph {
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

function requirementsOf(spec: GraphSpec, path: KeyPath): Requirement[] {
  const { name, nodes, edges, degree, reaches } = spec;
  const isSpanned = spec.connected || reaches === "all";
  const fewest = derive("", [nodes], (count) => (isSpanned ? count - 1n : reaches && count > 1n ? 1n : 0n));
  const most = derive("", [nodes, edges], (count, wanted) => mostEdges(spec, count) ?? wanted);
  const room = degree && derive("", [nodes, degree], (count, each) => (count * each) / 2n);
  return [
    notNegative(nodes, name),
    notNegative(edges, name),
    atMost(fewest, edges, `${name} has too few edges to be connected`),
    atMost(edges, most, `${name} has too many edges for its nodes`),
    ...(room ? [atMost(edges, room, `${name} has too many edges for its degree`, [...path, "degree"])] : []),
    ...(areLinked(spec.weights)
      ? []
      : spec.weights.line.fields.flatMap((field) => field.type.requirements(field.name))),
  ];
}

function graphItem(spec: GraphSpec, path: KeyPath): GraphItem {
  const { name, nodes, edges, firstNode } = spec;
  const { line, areNamed } = spec.weights;
  const types = typesOf(spec.weights);
  const lone = areNamed ? undefined : types.at(0);
  const withWeights = (
    graph: Graph,
    change: (row: readonly FieldValue[]) => readonly FieldValue[],
  ): Graph => ({
    ...graph,
    weights: columnsOf(rowsOf(graph.weights).map(change), spec.weights),
  });
  return {
    weights: types,
    sizes: [new Range(nodes), new Range(edges)],
    edgeCounts: edges.names.filter((size) => !nodes.names.includes(size)),
    blocks: areNamed ? [[line]] : undefined,
    boundsName: lone && name,
    namedRanges: lone?.namedRanges(`a weight of ${name}`),
    requirements: requirementsOf(spec, path),
    addLookaheads: (lookaheads, earlier) => areLinked(spec.weights) && lookaheads.addBlock([line], earlier),
    narrow(narrowing) {
      const [field] = line.fields;
      const narrowed =
        lone && narrowing.name === name
          ? lineItem([{ ...field, type: lone.narrow(narrowing) }])
          : (narrowing.block([line])[0] as LineItem);
      return graphItem({ ...spec, weights: { line: narrowed, areNamed } }, path);
    },
    read: (parser) => readGraph(parser, spec),
    draw: (drawing) => drawGraph(drawing, spec),
    every: (listing) => everyGraph(listing, spec),
    addTraits: ({ weights }, traits) =>
      lone && addListTraits(traits, weights[0], lone.length ? undefined : lone.range),
    print({ from, to, weights }, lines) {
      if (spec.parents) return void lines.push(from.map((parent) => parent + firstNode).join(" "));
      for (let edge = 0; edge < from.length; edge++) {
        let text = `${from[edge] + firstNode} ${to[edge] + firstNode}`;
        for (let at = 0; at < types.length; at++) text += ` ${types[at].print(weights[at][edge])}`;
        lines.push(text);
      }
    },
    measure({ from, weights }, size) {
      size.count += 2 * from.length;
      types.forEach((type, at) => weights[at].forEach((value) => type.measure(value, size)));
    },
    simplify: (graph) =>
      mapEdits(simplifyWeights(graph.weights, spec.weights), (weights) => ({ ...graph, weights })),
    walk: (graph, walk) =>
      withWeights(graph, (row) =>
        lone ? [walk.at(lone, row[0] as Scalar, name)] : (line.walk?.(row, walk, name) ?? row),
      ),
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
      return {
        from: without(from, cut),
        to: without(to, cut),
        weights: weights.map((column) => without(column, cut)),
      };
    },
    counts: ({ from }) => [[edges.text, BigInt(from.length)]],
    repair: (graph, scope) =>
      withWeights(spec.ordered ? lowerFirst(graph) : graph, (row) => line.repair?.(row, scope) ?? row),
  };
}
