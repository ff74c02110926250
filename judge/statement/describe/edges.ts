// Rounds that start with two nodes are the edges of a graph.
import type { WrittenScalar } from "../../input/kinds/fields/index.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import { isSame, namesIn, plus, show, split, valueOf } from "../formula/arithmetic.ts";
import { named, type Term } from "../formula/term.ts";
import type { Repeat } from "../layout/layout.ts";
import type { Fact, GraphProperty } from "../phrases/fact.ts";
import type { Fields } from "./fields.ts";
import { namesOf, type KnownFacts } from "./known-facts.ts";
import { isWord, type Variable, type Variables } from "./variables.ts";

/** It gives the fields of a round that may be an edge. */
export function edgeFields({ of, times, oneLine }: Repeat, variables: Variables): Variable[] | undefined {
  const [line] = of;
  if (!times || oneLine || of.length > 1 || line.kind !== "line" || line.slots.length < 2) return undefined;
  if (line.slots.some(({ kind }) => kind !== "value")) return undefined;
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

function nodesOf(
  repeat: Repeat,
  [u, v]: readonly Variable[],
  facts: KnownFacts,
  fields: Fields,
): { nodes: Term; from: number } | undefined {
  const stated = [u, v].map((end) => fields.bounds.of(end));
  const lows = stated.flatMap(({ low }) => (low && valueOf(low) !== undefined ? Number(valueOf(low)) : []));
  const from = lows.length > 0 ? Math.min(...lows) : Number(u.seen.least !== "0" && v.seen.least !== "0");
  const highs = stated.flatMap(({ high }) =>
    high && !namesIn(high).includes(u.name) ? plus(high, 1 - from) : [],
  );
  const top = highs.find((high) => split(high).offset === 0n) ?? highs.at(-1);
  if (from !== 0 && from !== 1) return undefined;
  if (top)
    return namesIn(top).length > 0 && highs.every((high) => isSame(split(high).stem, split(top).stem))
      ? { nodes: top, from }
      : undefined;
  // Prose often leaves it unsaid that a node is one of those that the first number counts.
  const counts = facts.variables.all.filter(
    (each) =>
      each.slot.kind === "value" &&
      !isWord(each) &&
      facts.variables.meaningAfter(u, each.name) === "one" &&
      each.line !== u.line,
  );
  const count = counts.find(
    ({ name, blocks }) => blocks.length === u.blocks.length - 1 && !isSame(named(name), repeat.times),
  );
  const nodes = nodesOfTree(repeat) ?? (count && named(count.name));
  return nodes && { nodes, from };
}

/** It gives nothing unless a graph can say all that is known of the two ends. */
export function edgesItem(
  repeat: Repeat,
  facts: KnownFacts,
  fields: Fields,
  mayBeGraph: boolean,
): WrittenItem | undefined {
  const all = edgeFields(repeat, facts.variables);
  const properties = facts.ofKind("graph").filter((fact) => !facts.used.has(fact));
  if (
    !all ||
    !(mayBeGraph || properties.length > 0 || facts.ofKind("distinct").some(({ inAnyOrder }) => inAnyOrder))
  )
    return undefined;
  const [u, v, ...weights] = all;
  const { nodes, from } = nodesOf(repeat, all, facts, fields) ?? {};
  if (!nodes || from === undefined) return undefined;
  const own = facts.all.filter((fact) => all.some((field) => facts.holdsFor(fact, field)));
  const ofEnds = own.filter((fact) => namesOf(fact).some((name) => name === u.name || name === v.name));
  const isOfBoth = (fact: Fact): boolean =>
    namesOf(fact).toSorted().join() === [u.name, v.name].toSorted().join();
  const isLink = (fact: Fact, sign: string): boolean =>
    fact.kind === "compare" &&
    fact.sign === sign &&
    isOfBoth(fact) &&
    fact.left.kind === "name" &&
    fact.right.kind === "name";
  const ordered = ofEnds.some((fact) => isLink(fact, "<") && namesOf(fact)[0] === u.name);
  const pairs = ofEnds.flatMap((fact) => (fact.kind === "distinct" && isOfBoth(fact) ? fact : []));
  const isSaid = (fact: Fact): boolean =>
    fact.kind === "type" ||
    isLink(fact, "!=") ||
    (ordered && isLink(fact, "<")) ||
    pairs.includes(fact as never) ||
    (fact.kind === "compare" &&
      !isOfBoth(fact) &&
      fact.sign !== "!=" &&
      fact.sign !== "==" &&
      namesOf(fact).every((name) => [u.name, v.name, ...namesIn(nodes)].includes(name)));
  const isWeightFree = (fact: Fact): boolean =>
    ofEnds.includes(fact) || !/^(distinct|sorted|permutation|condition)$/.test(fact.kind);
  const has = (property: GraphProperty): boolean => properties.some((fact) => fact.property === property);
  const isTree =
    isSame(nodesOfTree(repeat), nodes) && (has("tree") || (has("connected") && !has("directed")));
  if (!(ofEnds.every(isSaid) && own.every(isWeightFree)) && !isTree) return undefined;
  const noLoops = ordered || has("noLoops") || has("acyclic") || ofEnds.some((fact) => isLink(fact, "!="));
  const noRepeats = has("noRepeats") || pairs.length > 0;
  if (
    !isTree &&
    ((noRepeats && !noLoops) || (!ofEnds.some(({ kind }) => kind === "compare") && properties.length === 0))
  )
    return undefined;
  if (!ofEnds.some(({ kind }) => kind === "compare") && !isTree)
    facts.assume(`That ${u.name} and ${v.name} are nodes from ${from} to ${show(plus(nodes, from - 1))}`);
  for (const end of [u, v]) fields.say(end, ofEnds.filter(isSaid));
  facts.use(...properties.filter((fact) => isTree || (fact.property !== "tree" && !fact.isGuess)));
  const written = weights.map((weight): [string, WrittenScalar] => [weight.name, fields.scalar(weight)]);
  const common = { name: facts.variables.has("G") ? "edges" : "G", nodes: show(nodes) };
  const degree = properties.find(({ most }) => most)?.most;
  const rest = {
    ...(degree && { degree: show(degree) }),
    ...(ordered && { ordered }),
    ...(from === 0 && { from }),
    ...(written.length > 0 && { weight: Object.fromEntries(written) }),
  };
  if (isTree) return { tree: { ...common, ...rest } };
  // Where only (u, v) is said to be distinct, (v, u) may come too.
  const directed = has("directed")
    ? !has("undirected")
    : pairs.length > 0 &&
      !ordered &&
      !has("noRepeats") &&
      pairs.every(({ inAnyOrder }) => !inAnyOrder) &&
      !has("undirected");
  const flags = { directed, simple: noRepeats, connected: has("connected"), acyclic: has("acyclic") };
  const reaches = has("reachesAll")
    ? { reaches: "all" as const }
    : has("reachesLast")
      ? { reaches: "last" as const }
      : {};
  const loops = noLoops && !ordered && !noRepeats && !flags.acyclic ? { loops: false } : {};
  return {
    graph: {
      ...common,
      edges: show(repeat.times as Term),
      ...Object.fromEntries(Object.entries(flags).filter(([, isSet]) => isSet)),
      ...reaches,
      ...loops,
      ...rest,
    },
  };
}
