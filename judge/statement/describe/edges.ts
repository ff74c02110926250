// Rounds that start with two nodes are the edges of a graph.
import type { WrittenItem } from "../../input/kinds/index.ts";
import { isSame, namesIn, plus, show, split, valueOf } from "../formula/arithmetic.ts";
import { named, number, type Term } from "../formula/term.ts";
import type { Repeat } from "../layout/layout.ts";
import type { Fact, FactOf, GraphProperty } from "../phrases/fact.ts";
import { fieldOf } from "./fields.ts";
import { isWord, type Variable, type Variables } from "./variables.ts";
import type { Writing } from "./writing.ts";

/** It gives the fields of a round that may be an edge. */
export function edgeFields({ of, times, oneLine }: Repeat, variables: Variables): Variable[] | undefined {
  const [line] = of;
  if (!times || oneLine || of.length > 1 || line.kind !== "line" || line.slots.length < 2) return undefined;
  if (line.slots.some(({ kind }) => kind !== "value" && kind !== "string")) return undefined;
  const fields = line.slots.map((slot) => variables.of(slot));
  return fields
    .slice(0, 2)
    .every((end) => !isWord(end) && end.seen.decimals === 0 && !end.seen.least?.startsWith("-"))
    ? fields
    : undefined;
}

/** In a tree, there is one round fewer than this. */
export function nodesOfTree({ times }: Repeat): Term | undefined {
  const { stem, offset } = times ? split(times) : { stem: undefined, offset: 0n };
  return offset === -1n ? stem : undefined;
}

interface Nodes {
  readonly count: Term;
  readonly from: number;
}

function nodesOf(
  repeat: Repeat,
  [u, v]: readonly Variable[],
  { bounds, variables }: Writing,
): Nodes | undefined {
  const stated = [u, v].map((end) => bounds.of(end));
  const lows = stated.flatMap(({ low }) => (low && valueOf(low)) ?? []).map(Number);
  const from = lows.length > 0 ? Math.min(...lows) : Number(u.seen.least !== "0" && v.seen.least !== "0");
  if (from !== 0 && from !== 1) return undefined;
  const highs = stated.flatMap(({ high }) =>
    high && !namesIn(high).includes(u.name) ? plus(high, 1 - from) : [],
  );
  const top = highs.find((high) => split(high).offset === 0n) ?? highs.at(-1);
  if (top) return namesIn(top).length > 0 ? { count: top, from } : undefined;
  // Prose often leaves it unsaid that a node is one of those that the first number counts.
  const first = variables.sizesBefore(u).find(({ name }) => !isSame(named(name), repeat.times));
  const count = nodesOfTree(repeat) ?? (first && named(first.name));
  return count && { count, from };
}

/** This is what a fact about the two ends means for a graph. It means nothing if no key of a graph says it. */
function meaningOf(fact: Fact, ends: readonly Variable[], { count, from }: Nodes): string | undefined {
  const [u, v] = ends.map(({ name }) => named(name));
  const isEnd = (term: Term): boolean => isSame(term, u) || isSame(term, v);
  if (fact.kind === "type") return "integer";
  if (fact.kind === "distinct") {
    const isOfBoth = fact.names.length === 2 && fact.names.every((name) => isEnd(named(name)));
    return isOfBoth ? (fact.inAnyOrder ? "noRepeats" : "noSamePairs") : undefined;
  }
  if (fact.kind !== "compare" || fact.sign === "==") return undefined;
  const { left, sign, right } = fact;
  if (isEnd(left) && isEnd(right))
    return sign === "!=" ? "noLoops" : sign === "<" && isSame(left, u) ? "ordered" : undefined;
  const step = Number(sign === "<");
  const isRange = isEnd(right)
    ? isSame(plus(left, step), number(from))
    : isEnd(left) && isSame(plus(right, -step), plus(count, from - 1));
  return isRange && sign !== "!=" ? "range" : undefined;
}

function graphKeys(
  has: (property: GraphProperty | "ordered" | "noSamePairs") => boolean,
): object | undefined {
  const noLoops = has("ordered") || has("noLoops") || has("acyclic");
  const simple = has("noRepeats") || has("noSamePairs");
  if (simple && !noLoops) return undefined;
  // Where only (u, v) is said to be distinct, (v, u) may come too.
  const mayReverse = has("noSamePairs") && !has("noRepeats") && !has("ordered");
  const flags = {
    directed: (has("directed") || mayReverse) && !has("undirected"),
    simple,
    connected: has("connected"),
    acyclic: has("acyclic"),
  };
  return {
    ...Object.fromEntries(Object.entries(flags).filter(([, isSet]) => isSet)),
    ...((has("reachesAll") || has("reachesLast")) && { reaches: has("reachesAll") ? "all" : "last" }),
    ...(has("noLoops") && !has("ordered") && !simple && !flags.acyclic && { loops: false }),
  };
}

/** It gives nothing unless a graph can say all that is known of the edges, or they are those of a tree. */
export function edgesItem(repeat: Repeat, writing: Writing): WrittenItem | undefined {
  const { facts, variables } = writing;
  const all = edgeFields(repeat, variables);
  const nodes = all && nodesOf(repeat, all, writing);
  if (!all || !nodes) return undefined;
  const [ends, weights] = [all.slice(0, 2), all.slice(2)];
  const { count, from } = nodes;
  const mayBeTree = isSame(nodesOfTree(repeat), count);
  const properties: FactOf<"graph">[] = facts
    .ofKind("graph")
    .filter((fact) => mayBeTree || !writing.isSaid(fact));
  const ofEnds = facts.all.filter((fact) => ends.some((end) => facts.holdsFor(fact, end)));
  const meanings = ofEnds.map((fact) => meaningOf(fact, ends, nodes));
  const has = (name: string): boolean =>
    meanings.includes(name) || properties.some(({ property }) => property === name);
  const isTree = mayBeTree && (has("tree") || (has("connected") && !has("directed")));
  const isGraph =
    properties.length > 0 ||
    has("noRepeats") ||
    (writing.setting.hasGraph && !writing.hasEdges && has("range"));
  const areWeightsFree = weights.every(
    (weight) => facts.on(weight, "distinct", "sorted", "permutation", "condition").length === 0,
  );
  const keys = graphKeys(has);
  if (!isTree && (!isGraph || !keys || !areWeightsFree || meanings.includes(undefined))) return undefined;
  writing.hasEdges = true;
  if (!has("range") && !isTree)
    writing.assume(
      `That ${ends[0].name} and ${ends[1].name} are nodes from ${from} to ${show(plus(count, from - 1))}`,
    );
  writing.say(
    ofEnds.filter((_, at) => meanings[at]),
    ...ends,
  );
  writing.say(properties.filter(({ property }) => isTree || property !== "tree"));
  const degree = properties.find(({ most }) => most)?.most;
  const size = { name: variables.has("G") ? "edges" : "G", nodes: show(count) };
  const rest = {
    ...(degree && { degree: show(degree) }),
    ...(has("ordered") && { ordered: true }),
    ...(from === 0 && { from }),
    ...(weights.length > 0 && {
      weight: Object.fromEntries(weights.map((weight) => [weight.name, fieldOf(weight, writing)])),
    }),
  };
  return isTree
    ? { tree: { ...size, ...rest } }
    : { graph: { ...size, edges: show(repeat.times as Term), ...keys, ...rest } };
}
