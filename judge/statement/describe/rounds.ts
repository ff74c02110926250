// These are the keys of a repeat: how many rounds there are, and what links them.
import type { WrittenKinds } from "../../input/kinds/index.ts";
import { isCall, isSame, namesIn, plus, show, valueOf } from "../formula/arithmetic.ts";
import { call, named } from "../formula/term.ts";
import type { Repeat } from "../layout/layout.ts";
import type { Fact } from "../phrases/fact.ts";
import { isKnown } from "./bounds.ts";
import { nodesOfTree } from "./edges.ts";
import { namesOf } from "./known-facts.ts";
import type { Variable } from "./variables.ts";
import type { Writing } from "./writing.ts";

function timesOf(repeat: Repeat, sums: readonly string[][], writing: Writing): string {
  if (repeat.times) return show(repeat.times);
  const { least, most } = writing.variables.roundsOf(repeat);
  const rounds = call("len", named(repeat.name ?? ""));
  const facts = writing.facts.ofKind("compare").filter(({ sign }) => sign !== "!=");
  const low = facts.find(({ left, right }) => isSame(right, rounds) && valueOf(left) !== undefined);
  const high = facts.find(({ left, right }) => isSame(left, rounds) && valueOf(right) !== undefined);
  writing.say([low, high].filter((fact) => fact !== undefined));
  const total = sums.at(0)?.[1];
  if (!high) writing.assume("The number of rounds", total && "is bounded only by the sum");
  const first = low ? show(plus(low.left, Number(low.sign === "<"))) : Math.min(least, 1);
  const last = high ? show(plus(high.right, -Number(high.sign === "<"))) : (total ?? Math.max(most, 1));
  return high?.sign === "==" ? String(last) : `${first}..${last}`;
}

function sumsOf(repeat: Repeat, inside: readonly Variable[], writing: Writing): string[][] {
  const { variables } = writing;
  const [first, last] = [inside[0], inside[inside.length - 1]];
  const depth = last.blocks.indexOf(repeat.of) + 1;
  const inRound = (name: string): string | undefined => variables.meaningAfter(last, name, depth);
  const before = (name: string): string | undefined => variables.meaningAfter(first, name, depth - 1);
  return writing.facts.ofKind("compare").flatMap((fact) => {
    const { left, sign, right } = fact;
    // Tests are the outermost rounds.
    if (!(isCall(left, "sum") || (isCall(left, "total") && depth === 1)) || sign === "!=") return [];
    const [part] = left.operands;
    const term = left.operator === "total" && !isKnown(part, inRound) ? call("sum", part) : part;
    const isInside = inside.some(({ name }) => namesIn(term).includes(name));
    if (!isInside || !isKnown(term, inRound) || !isKnown(right, before)) return [];
    // An exact sum also needs a condition after the rounds.
    if (sign !== "==") writing.say([fact], ...inside);
    return [[show(term), show(plus(right, -Number(sign === "<")))]];
  });
}

/** The round's own items have been written by now. */
export function repeatKeys(repeat: Repeat, writing: Writing): Omit<WrittenKinds["repeat"], "of"> {
  const { facts, variables } = writing;
  const inside = variables.in(repeat.of);
  const own = inside.filter(({ blocks, slot }) => blocks.at(-1) === repeat.of && slot.kind !== "list");
  const isOwn = (fact: Fact): boolean =>
    namesOf(fact).every((name) => own.some((each) => each.name === name && facts.holdsFor(fact, each)));
  const distinct = facts
    .ofKind("distinct", "permutation")
    .filter((fact) => isOwn(fact) && !(fact.kind === "distinct" && fact.inAnyOrder));
  const sorted = facts.ofKind("sorted").filter(isOwn).slice(0, 1);
  const keys = [...new Set(distinct.map((fact) => namesOf(fact).join()))].map((names) => names.split(","));
  // Rounds that differ in x also differ in x and y.
  const groups = keys.filter(
    (key) =>
      !keys.some(
        (other) => other !== key && other.every((name) => key.includes(name)) && other.length < key.length,
      ),
  );
  const indexed = inside.find(
    (each) => each.repeats.at(-1) === repeat && each.slot.kind !== "list" && writing.indexed.has(each),
  );
  // A parent that is always an earlier node makes a tree.
  if (indexed && nodesOfTree(repeat))
    writing.say(facts.ofKind("graph").filter(({ property, isGuess }) => property === "tree" && !isGuess));
  const index = repeat.index ?? (indexed && writing.indexOf(indexed));
  const sums = inside.length > 0 ? sumsOf(repeat, inside, writing) : [];
  return {
    times: timesOf(repeat, sums, writing),
    ...(index && { index }),
    ...(repeat.oneLine && { oneLine: true }),
    ...(sums.length > 0 && { sum: Object.fromEntries(sums) }),
    ...(writing.say(
      distinct.filter(
        (fact) => !fact.isGuess || groups.some((group) => group.join() === namesOf(fact).join()),
      ),
    ) && {
      distinct: groups.length > 1 ? groups : groups[0].length > 1 ? groups[0] : groups[0][0],
    }),
    ...(writing.say(sorted) && { sorted: (sorted[0].isDescending ? "-" : "") + sorted[0].name }),
  };
}
