import * as z from "zod/mini";
import { flag, type KeyPath } from "../../../core/schema.ts";
import type { Context } from "../../model/context.ts";
import type { Item, ScalarType } from "../../model/description.ts";
import { isCut, mapEdits, without } from "../../model/edits.ts";
import { derive, minusOne } from "../../model/expression.ts";
import { Range } from "../../model/range.ts";
import { atMost, notNegative, type Requirement } from "../../model/requirements.ts";
import type { Scope } from "../../model/scope.ts";
import { addListTraits } from "../../model/trait-collector.ts";
import type { FieldValue, Scalar } from "../../model/value.ts";
import { loosenField, scalarSchema } from "../fields/index.ts";
import { listKeys } from "../fields/list.ts";
import { fromKey, nameKey, sizeKey, type Written } from "../keys.ts";
import { atKey, loosenOrder, withoutKey, type Loosening } from "../loosening.ts";
import { drawWithEnds } from "./draw-ends.ts";
import { drawGraph, lowerFirst } from "./draw.ts";
import { cutNodes, editGraph, grownGraph } from "./edit.ts";
import { endsRequirements } from "./ends.ts";
import { everyGraph } from "./every.ts";
import { narrowGraph } from "./narrow.ts";
import { readGraph } from "./read.ts";
import { mostEdges, type Graph, type GraphSpec } from "./rules.ts";
import {
  areLinked,
  columnsOf,
  describeWeights,
  holdWeights,
  loosenWeights,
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

export type WrittenGraph = Written<typeof treeKeys> & Partial<Written<typeof graphKeys>>;

export interface GraphItem extends Item<Graph> {
  readonly graphSpec: GraphSpec;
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

export function isGraph(item: Item): item is GraphItem {
  return "graphSpec" in item;
}

export function loosenGraph(written: WrittenGraph, name: string): Loosening[] {
  const { from = 1 } = written;
  return [
    { rule: `a node of ${name} below ${from}`, changed: { ...written, from: from - 1 } },
    { rule: `a node of ${name} too high`, changed: { ...written, from: from + 1 } },
    ...atKey(written, "each", (each) => loosenField(each, `an element of ${name}`, true)),
    ...atKey(written, "weight", (weight) => loosenWeights(weight, name)),
    ...(written.loops === false ? [{ rule: `a loop in ${name}`, changed: { ...written, loops: true } }] : []),
    ...loosenOrder(written, name),
    ...withoutKey(written, "simple", `a loop in ${name}`, /is a loop/),
    ...withoutKey(written, "simple", `a repeated edge in ${name}`, /repeats an earlier/),
    ...withoutKey(written, "connected", `several pieces in ${name}`),
    ...withoutKey(written, "acyclic", `a cycle in ${name}`, /a cycle/),
    ...withoutKey(written, "ordered", `the higher node first in ${name}`, /higher node first/),
    ...withoutKey(written, "degree", `too many edges at a node of ${name}`),
    ...withoutKey(written, "reaches", `a node out of reach in ${name}`),
  ];
}

export function loosenTree(written: Written<typeof treeKeys>, name: string): Loosening[] {
  const changed = { ...written, edges: `(${written.nodes})-1`, simple: true };
  const cyclic = written.parents ? [] : [{ rule: `a cycle in ${name}`, changed, asKind: "graph" }];
  return [...loosenGraph(written, name), ...cyclic];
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
    ...endsRequirements(spec),
    ...(areLinked(spec.weights)
      ? []
      : typesOf(spec.weights).flatMap(({ valueCount }, at) =>
          spec.weights.columns?.[at]?.distinct
            ? atMost(edges, valueCount, `${name} has too few distinct weights for its edges`)
            : [],
        )),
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
  const held = (graph: Graph, scope: Scope): Graph => (
    holdWeights(spec.weights, name, graph.weights, scope),
    graph
  );
  return {
    graphSpec: spec,
    weights: types,
    sizes: [new Range(nodes), new Range(edges)],
    edgeCounts: edges.names.filter((size) => !nodes.names.includes(size)),
    blocks: areNamed ? [[line]] : undefined,
    boundsName: name,
    namedRanges: lone?.namedRanges(`a weight of ${name}`),
    requirements: requirementsOf(spec, path),
    addLookaheads: (lookaheads, earlier) =>
      areLinked(spec.weights) && lookaheads.addBlock([line, ...(spec.weights.conditions ?? [])], earlier),
    narrow: (narrowing) => graphItem(narrowGraph(spec, narrowing), path),
    read: (parser) => readGraph(parser, spec),
    draw: (drawing) =>
      held(spec.ends ? drawWithEnds(drawing, spec) : drawGraph(drawing, spec), drawing.scope),
    *every(listing) {
      for (const graph of everyGraph(listing, spec)) yield held(graph, listing.scope);
    },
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
