// Some statements bound a number only subtask by subtask.
import type { Variables } from "../describe/variables.ts";
import { isCall, show, valueOf } from "../formula/arithmetic.ts";
import { CHAIN, type Sentence } from "../formula/sentence.ts";
import type { Fact, FactOf } from "./fact.ts";
import { readFacts } from "./read-facts.ts";

type Comparison = FactOf<"compare">;

function comparisonsIn(sentence: Sentence, variables: Variables): Comparison[] {
  const marked = sentence.marked.match(new RegExp(CHAIN, "g"))?.join(" ") ?? "";
  return readFacts({ sentence, marked, about: [], isUnderstood: true }, variables).facts.flatMap(
    (fact): Comparison[] => {
      if (fact.kind !== "compare" || fact.sign === "!=") return [];
      const { left, right } = fact;
      return fact.sign === "=="
        ? [
            { ...fact, sign: "<=" },
            { ...fact, sign: "<=", left: right, right: left },
          ]
        : [fact];
    },
  );
}

/** Where `stated` leaves an end open, it gives the widest bound that a subtask has. */
export function widestBounds(
  subtasks: readonly Sentence[],
  stated: readonly Fact[],
  variables: Variables,
): Fact[] {
  const all = subtasks.flatMap((sentence) => comparisonsIn(sentence, variables));
  return (["left", "right"] as const).flatMap((own) => {
    const reach = (fact: Comparison): number =>
      own === "left" ? Number(valueOf(fact.right)) : -Number(valueOf(fact.left));
    const isStated = (fact: Comparison): boolean =>
      stated.some(
        (each) => each.kind === "compare" && each.sign !== "!=" && show(each[own]) === show(fact[own]),
      );
    const open = all
      .filter(
        (fact) =>
          (fact[own].kind === "name" || isCall(fact[own], "len", "total")) &&
          !Number.isNaN(reach(fact)) &&
          !isStated(fact),
      )
      .toSorted((a, b) => reach(b) - reach(a));
    const widest = open.filter((fact) => fact === open.find((each) => show(each[own]) === show(fact[own])));
    // "N = 2" in one subtask is no lower bound of the others.
    const isOfAll = (fact: Comparison): boolean =>
      all.every((each) =>
        open.some((low) => low.words === each.words && show(low.right) === show(fact.right)),
      );
    return own === "left" ? widest : widest.filter(isOfAll);
  });
}
