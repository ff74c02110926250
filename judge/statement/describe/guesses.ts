// A statement may leave a rule to its story. An input that keeps to a rule too many is still a valid one.
import { isSame, show } from "../formula/arithmetic.ts";
import { named, number } from "../formula/term.ts";
import { allParts, type Layout } from "../layout/layout.ts";
import type { Fact, Rule } from "../phrases/fact.ts";
import { phrasesFor } from "../phrases/phrases.ts";
import type { Stated } from "../phrases/stated.ts";
import { Bounds } from "./bounds.ts";
import { edgeFields, nodesOfTree } from "./edges.ts";
import { KnownFacts } from "./known-facts.ts";
import { isPlural, isWord, type Variable, type Variables } from "./variables.ts";

/** Fewer values than this differ by chance. */
const FEWEST_VALUES = 5;
const MOST_KINDS_OF_CELL = 8;

const guess = (words: string, rule: Rule): Fact => ({ ...rule, words: `That ${words}`, isGuess: true });

/** A number with no bound is often a place among those that an earlier one counts. N of them may be a permutation. */
function places(variable: Variable, facts: KnownFacts): Fact[] {
  const { name, slot, seen, isCount, repeats } = variable;
  const { variables } = facts;
  const isEnd = repeats.some(
    (repeat) => nodesOfTree(repeat) && edgeFields(repeat, variables)?.slice(0, 2).includes(variable),
  );
  const isStated =
    facts.on(variable, "among", "permutation", "condition").length > 0 || new Bounds(facts).of(variable).high;
  const isPlace =
    isPlural(variable) && !isWord(variable) && seen.decimals === 0 && !seen.least?.startsWith("-");
  if (!isPlace || isCount || isStated || isEnd) return [];
  const sizes = variables
    .sizesBefore(variable)
    .slice(0, 2)
    .map((size) => named(size.name));
  const signs = seen.least === "0" ? (["<", "<="] as const) : (["<="] as const);
  const mayPermute =
    slot.kind === "list" && seen.count >= FEWEST_VALUES && sizes.some((size) => isSame(size, slot.length));
  return [
    ...sizes.flatMap((right) =>
      signs.map((sign) =>
        guess(`${name} ${sign.replace("<=", "≤")} ${show(right)}`, {
          kind: "compare",
          sign,
          left: named(name),
          right,
        }),
      ),
    ),
    ...(mayPermute ? [guess(`${name} is a permutation`, { kind: "permutation", name })] : []),
  ];
}

/** A letter among the signs of a grid is often a start or a goal. */
function marks(variable: Variable): Fact[] {
  const { name, seen, repeats, line } = variable;
  const letters = [...seen.chars].filter((char) => /[a-z@]/i.test(char));
  const isGrid = isWord(variable) && repeats.length > 0 && line.slots.length === 1;
  if (!isGrid || seen.chars.size > MOST_KINDS_OF_CELL || letters.length === seen.chars.size) return [];
  return letters.map((char) =>
    guess(`${name} has exactly one ${char}`, {
      kind: "count",
      name,
      char,
      least: number(1),
      most: number(1),
    }),
  );
}

/** A list may be distinct, and so may rounds: in their first field, their first two, or all. */
function keys(variable: Variable, variables: Variables): Fact[] {
  const { slot, line, seen, blocks, repeats } = variable;
  const isRound =
    repeats.at(-1)?.of === blocks.at(-1) && blocks.at(-1)?.length === 1 && slot === line.slots[0];
  const fields = variables.in([line]).filter((each) => each.slot.kind !== "list");
  const groups =
    slot.kind === "list" ? [[variable]] : isRound ? [fields.slice(0, 1), fields.slice(0, 2), fields] : [];
  return groups.flatMap((group) => {
    const names = group.map(({ name }) => name);
    return seen.count < FEWEST_VALUES
      ? []
      : guess(`no two have the same ${names.join(" and ")}`, { kind: "distinct", names });
  });
}

/** Each holds only if every case keeps to it. */
export function guessesFor(layout: Layout, variables: Variables, stated: Stated): Fact[] {
  const facts = new KnownFacts(variables, stated.facts);
  const hints = (name: "ofDistinct" | "ofConnected"): boolean =>
    stated.sentences.some(({ words, isWhole }) => !isWhole && phrasesFor(words).has(name, words));
  const isLinked = facts
    .ofKind("graph")
    .some(({ property }) => property === "tree" || property === "connected");
  const mayBeTree = allParts(layout).some(
    (part) => part.kind === "repeat" && nodesOfTree(part) && edgeFields(part, variables),
  );
  return [
    ...variables.all.flatMap((variable) => places(variable, facts)),
    ...(mayBeTree && !isLinked ? [guess("the edges form a tree", { kind: "graph", property: "tree" })] : []),
    ...(!mayBeTree && !isLinked && hints("ofConnected")
      ? [guess("the graph is connected", { kind: "graph", property: "connected" })]
      : []),
    ...(stated.hasMarks && facts.ofKind("count").length === 0 ? variables.all.flatMap(marks) : []),
    ...(hints("ofDistinct") && !stated.hasGraph && facts.ofKind("distinct", "permutation").length === 0
      ? variables.all.flatMap((variable) => keys(variable, variables))
      : []),
  ];
}
