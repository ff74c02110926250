// This is what a statement says of a tree or a graph, and of a function's binary tree.
import type { WrittenBound } from "../../model/narrowing.ts";
import type { Constraint } from "../../wording/constraint.ts";
import { math } from "../../wording/markdown.ts";
import type { Term } from "../../wording/term.ts";
import {
  isSet,
  narrowedBy,
  oneOfSign,
  subscripted,
  WITH_ANOTHER,
  type Sayings,
  type Says,
  type Wording,
} from "../../wording/wording.ts";
import {
  distinctOver,
  elementsOf,
  isDescending,
  sizeAlias,
  type WrittenList,
} from "../fields/constraints.ts";
import type { WrittenScalar } from "../fields/index.ts";
import { scalarSubject, type ScalarSubject } from "../fields/scalar-constraints.ts";
import type { WrittenGraph } from "./index.ts";
import { areNamed } from "./weights.ts";

type Latex = (term: Term) => string;

export function binaryTreeConstraints(written: WrittenList, name: string, wording: Wording): Constraint[] {
  const tree = `The tree ${math(
    subscripted(
      name,
      wording.indices.map(({ letter }) => letter),
    ),
  )}`;
  const place = {
    name,
    indices: wording.deeper(undefined),
    outer: wording.indices.length,
    decimals: written.decimals,
  };
  const values = wording.nested();
  const each = scalarSubject(
    written.each,
    { ...place, name: `${name}.val`, indices: wording.indices },
    name,
    values,
  );
  wording.declare({ ...each.sign, ...place });
  const length = (range: string): Constraint[] =>
    wording.size(written.length, range, () => [
      wording.say((latex) => `${tree} has ${wording.amount(range, latex, "node")}.`),
    ]);
  wording.keepRange(`${name}.nodes`, written.length);
  sizeAlias(`len(${name})`, length, wording);
  const keys: Sayings<WrittenList> = {
    length,
    each: elementsOf(each, written.each),
    decimals: WITH_ANOTHER,
    // The description refuses it in JSON.
    separator: WITH_ANOTHER,
    distinct: (flag: boolean | string) => (isSet(flag) ? [{ says: `${tree} has no value twice.` }] : []),
    sorted(sorted: boolean | string) {
      const falls = isDescending(sorted);
      if (falls === undefined) return [];
      return [
        {
          says: `${tree} is a search tree: from left to right, its values never ${falls ? "rise" : "fall"}.`,
        },
      ];
    },
    sum: (range: string) => [wording.between(`\\sum ${oneOfSign(each.sign)}`, range, each.sign.decimals)],
  };
  return wording.subject(name, { keys, plain: () => "each" }, written);
}

function weightSubject(written: WrittenScalar, shown: string, name: string, edges: Wording): ScalarSubject {
  const weight = scalarSubject(written, { name: shown, indices: edges.indices }, name, edges);
  const distinct: Says = (flag: string) => (isSet(flag) ? [distinctOver([weight.sign], edges)] : []);
  return { ...weight, keys: { ...weight.keys, distinct } };
}

/** After the graph, each weight stands for the list of its values. A lone one has the graph's name. */
function weightSayings({ weight }: WrittenGraph, name: string, edges: Wording, wording: Wording): Says {
  const outer = wording.indices.length;
  if (weight === undefined) return WITH_ANOTHER;
  if (!areNamed(weight)) {
    const lone = weightSubject(weight, wording.nameFor("weight"), name, edges);
    for (const signs of [wording.signs, wording.gathered.signs]) signs.set(name, { ...lone.sign, outer });
    return elementsOf(lone, weight);
  }
  const all = Object.entries(weight).map(([own, field]) => {
    const subject = weightSubject(field, own, own, edges);
    if (!wording.signs.has(own)) wording.signs.set(own, { ...subject.sign, outer });
    return { own, subject, said: edges.subject(own, subject, subject.written) };
  });
  return (written: Record<string, WrittenBound>) =>
    all.flatMap(({ own, subject, said }) =>
      written === weight ? said : own in written ? narrowedBy(subject, written[own]) : [],
    );
}

export function graphConstraints(written: WrittenGraph, wording: Wording): Constraint[] {
  const { nodes, edges, from = 1, directed, parents } = written;
  const kind = edges === undefined ? "tree" : "graph";
  const name = written.name ?? kind;
  const shown = written.name ?? wording.nameFor(kind);
  const graph = shown === kind ? `the ${kind}` : `the ${kind} ${math(subscripted(shown, []))}`;
  const Graph = `T${graph.slice(1)}`;
  const count = edges ?? (nodes.includes("..") ? undefined : `(${nodes})-1`);
  const ofEdges = wording.nested(wording.deeper(count));
  const say = (write: (latex: Latex) => string): Constraint[] => [wording.say(write, [])];
  const flag =
    (text: string, wanted = true): Says =>
    (value: boolean | string) =>
      isSet(value) === wanted ? [{ says: text }] : [];
  const edge = directed ? "directed edge" : "edge";
  const size =
    (stated: string, noun: string) =>
    (range: string): Constraint[] =>
      wording.size(stated, range, () =>
        say((latex) => `${Graph} has ${wording.amount(range, latex, noun)}.`),
      );
  const bothSizes = say((latex) => {
    const ofNodes = `${wording.amount(nodes, latex, "node")}, numbered from ${math(String(from))}`;
    return `${Graph} has ${ofNodes}${edges === undefined ? "" : `, and ${wording.amount(edges, latex, edge)}`}.`;
  });
  const end =
    (letter: string, which: string): Says =>
    (range: string) => {
      const inEdge = wording.nested();
      inEdge.signs.set("i", { name: "i", indices: [] });
      const said = inEdge.between(`${letter}_i`, range);
      return [{ ...said, notes: [...(said.notes ?? []), `${math(`${letter}_i`)} is ${which}`] }];
    };
  const keys: Sayings<WrittenGraph & { u: string; v: string }> = {
    name: WITH_ANOTHER,
    from: WITH_ANOTHER,
    nodes: (range: string) => (range === nodes ? bothSizes : size(nodes, "node")(range)),
    edges: (range: string) => (range === edges ? [] : size(edges ?? count ?? "..", edge)(range)),
    directed: WITH_ANOTHER,
    parents: flag(`In ${graph}, the parent of a node has a lower number than the node.`),
    simple: flag(`${Graph} has no self-loops and no repeated edges.`),
    loops: flag(`${Graph} has no self-loops.`, false),
    connected: flag(`${Graph} is connected${directed ? ", if its edges may be followed both ways" : ""}.`),
    acyclic: flag(`${Graph} has no ${directed ? "directed " : ""}cycles.`),
    ordered: flag(`In each edge of ${graph}, the first node is lower than the second.`),
    degree: (most: string) =>
      say((latex) => `Each node of ${graph} has degree at most ${math(latex(wording.term(most)))}.`),
    reaches: (whom: string) => [
      {
        says: `In ${graph}, ${whom === "all" ? "every node" : "the last node"} can be reached from node ${math(String(from))}.`,
      },
    ],
    u: end("u", parents ? "the $i$-th parent" : "the first node of edge $i$"),
    v: end("v", parents ? "the child of the $i$-th parent" : "the second node of edge $i$"),
    weight: weightSayings(written, name, ofEdges, wording),
    // These three are for a binary tree.
    each: WITH_ANOTHER,
    distinct: WITH_ANOTHER,
    sorted: WITH_ANOTHER,
  };
  wording.keepRange(`${name}.nodes`, nodes);
  if (count !== undefined) wording.keepRange(`${name}.edges`, count);
  sizeAlias(`nodes(${name})`, size(nodes, "node"), wording);
  sizeAlias(`len(${name})`, size(count ?? "..", "edge"), wording);
  const isLone = written.weight !== undefined && !areNamed(written.weight);
  // That a tree is connected and has no cycles goes without saying, in a subtask too.
  const own =
    kind === "tree"
      ? { ...keys, connected: WITH_ANOTHER, acyclic: WITH_ANOTHER, simple: WITH_ANOTHER, loops: WITH_ANOTHER }
      : keys;
  return wording.subject(name, { keys: own, plain: () => (isLone ? "weight" : undefined) }, written);
}
