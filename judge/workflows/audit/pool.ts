// The inputs among which a witness is sought, for each mutant that the cases let through.
import { thinOut } from "../../core/collections.ts";
import type { Outcome } from "../../search/lanes/lane.ts";
import type { Tester } from "../../search/tester.ts";
import type { Faults } from "./faults.ts";
import type { InputFacts } from "./input-log.ts";

/** Inputs with what the oracle prints for them, worked out once for all mutants. */
export interface Round {
  readonly texts: readonly string[];
  readonly answers: readonly Outcome[];
}

/** One mutant gets so much notional time on the most telling inputs, on a spread of the others, and on the hard shapes. */
const BUDGET_MS = { telling: 350, spread: 150, extremes: 400 };
const FEWEST_TELLING = 30;
const ROUND_INPUTS = 64;
const MOST_SUSPECTS = 3;

function within(budgetMs: number, all: readonly InputFacts[], fewest = 1): InputFacts[] {
  let left = budgetMs;
  const fitting: InputFacts[] = [];
  for (const facts of all) {
    if (fitting.length >= fewest && facts.workMs > left) continue;
    fitting.push(facts);
    left -= facts.workMs;
  }
  return fitting;
}

/** The smallest come first. It goes by notional time and not by the clock, so that two audits agree. */
export async function poolOf(
  tester: Tester,
  faults: Faults,
  facts: readonly InputFacts[],
  telling: readonly InputFacts[],
): Promise<Round[]> {
  const isQuick = ({ ending, isExtreme }: InputFacts): boolean =>
    ending !== "hang" && ending !== "crash" && !isExtreme;
  const quick = facts.filter(isQuick);
  const typicalMs = quick.at(quick.length / 2)?.workMs ?? 1;
  const shortestTo = (ending: InputFacts["ending"]): InputFacts[] =>
    facts
      .filter((each) => each.ending === ending)
      .toSorted((a, b) => a.text.length - b.text.length)
      .slice(0, MOST_SUSPECTS);
  const chosen = [
    ...within(BUDGET_MS.telling, telling.filter(isQuick), FEWEST_TELLING),
    ...within(BUDGET_MS.spread, thinOut(quick, Math.ceil(BUDGET_MS.spread / typicalMs))),
    ...within(
      BUDGET_MS.extremes,
      facts.filter(({ isExtreme }) => isExtreme),
    ),
    ...shortestTo("crash"),
    ...shortestTo("hang"),
  ];
  const sound = await faults.sift([...new Set(chosen.map(({ text }) => text))]);
  const answers = await tester.setUp.answers.runAll(sound, tester.services.signal);
  return Array.from({ length: Math.ceil(sound.length / ROUND_INPUTS) }, (_, round) => {
    const part = <T>(all: readonly T[]): T[] => all.slice(round * ROUND_INPUTS, (round + 1) * ROUND_INPUTS);
    return { texts: part(sound), answers: part(answers) };
  });
}
