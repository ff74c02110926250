// A statement may leave a rule to its story. An input that keeps to a rule too many is still a valid one.
import { isSame } from "../formula/arithmetic.ts";
import { named, number } from "../formula/term.ts";
import { allParts, type Layout } from "../layout/layout.ts";
import type { Fact } from "../phrases/fact.ts";
import { Bounds } from "./bounds.ts";
import { edgeFields, nodesOfTree } from "./edges.ts";
import { KnownFacts, namesOf } from "./known-facts.ts";
import { isPlural, isWord, type Variable, type Variables } from "./variables.ts";

/** A number with no bound is often a place among those that an earlier one counts. */
function placeGuesses(variables: Variables, stated: readonly Fact[]): Fact[] {
  const bounds = new Bounds(new KnownFacts(variables, stated));
  const mayBeOfTree = (variable: Variable): boolean =>
    variable.repeats.some(
      (repeat) => nodesOfTree(repeat) && edgeFields(repeat, variables)?.slice(0, 2).includes(variable),
    );
  return variables.all.flatMap((variable) => {
    const { name, seen, isCount } = variable;
    const isStated = stated.some(
      (fact) => /^(among|permutation|condition)$/.test(fact.kind) && namesOf(fact).includes(name),
    );
    const { high } = bounds.of(variable);
    if (
      !isPlural(variable) ||
      isWord(variable) ||
      isCount ||
      seen.decimals > 0 ||
      seen.least?.startsWith("-") ||
      isStated ||
      high ||
      mayBeOfTree(variable)
    )
      return [];
    const nearest = variables.sizesBefore(variable).slice(0, 2);
    return nearest.flatMap((size) =>
      (seen.least === "0" ? (["<", "<="] as const) : (["<="] as const)).map((sign): Fact => ({
        kind: "compare",
        sign,
        left: named(name),
        right: named(size.name),
        words: `That ${name} ${sign.replace("<=", "≤")} ${size.name}`,
        isGuess: true,
      })),
    );
  });
}

/** N numbers from 1 to N, of which nothing is said, are a permutation if the cases have no other. */
function permutationGuesses(guesses: readonly Fact[], variables: Variables): Fact[] {
  return variables.all.flatMap(({ name, slot, seen }) => {
    const isOfAll = (fact: Fact): boolean =>
      fact.kind === "compare" &&
      isSame(fact.left, named(name)) &&
      slot.kind === "list" &&
      isSame(fact.right, slot.length);
    const words = `That ${name} is a permutation`;
    return seen.count > 4 && guesses.some(isOfAll) ? { kind: "permutation", name, words, isGuess: true } : [];
  });
}

/** Each holds only if every case keeps to it. */
export function guessesFor(
  layout: Layout,
  variables: Variables,
  stated: readonly Fact[],
  hasMarks: boolean,
): Fact[] {
  const guesses = placeGuesses(variables, stated);
  guesses.push(...permutationGuesses(guesses, variables));
  const mayBeTree = allParts(layout).some(
    (part) => part.kind === "repeat" && nodesOfTree(part) && edgeFields(part, variables),
  );
  if (mayBeTree && !stated.some((fact) => fact.kind === "graph" && /^(tree|connected)$/.test(fact.property)))
    guesses.push({ kind: "graph", property: "tree", words: "That the edges form a tree", isGuess: true });
  for (const variable of variables.all) {
    const { name, seen, repeats, line } = variable;
    const letters = [...seen.chars].filter((char) => /[a-z@]/i.test(char));
    if (
      !hasMarks ||
      !isWord(variable) ||
      repeats.length === 0 ||
      line.slots.length > 1 ||
      seen.chars.size > 8 ||
      letters.length === seen.chars.size
    )
      continue;
    for (const char of letters)
      if (!stated.some((fact) => fact.kind === "count"))
        guesses.push({
          kind: "count",
          name,
          char,
          least: number(1),
          most: number(1),
          words: `That ${name} has exactly one ${char}`,
          isGuess: true,
        });
  }
  return guesses;
}
