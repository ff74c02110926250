// This finds the lines of a program that another has too, for a person to look at.
import { groupBy, sumOf } from "../core/collections.ts";
import { LONGEST_RUN, runsOf } from "./fingerprints.ts";
import type { Token } from "./tokens.ts";

/** Any two programs have a few tokens in common. So many runs in a row are about a statement. */
const RUNS_IN_A_ROW = 6;
/** This is the weight of what half of the class has. */
const COMMON = 0.25;

/** Gives the tokens of each shared line. Those that most of the class has are left out. */
export function sharedLines(
  tokens: readonly Token[],
  others: readonly Token[],
  weightOf: (run: number) => number,
): Token[][] {
  const theirs = new Set(runsOf(others, LONGEST_RUN));
  const runs = runsOf(tokens, LONGEST_RUN);
  const shared = [...runs].filter((run) => theirs.has(run));
  // Where the ring is most of the class, all that it shares is common.
  const least = Math.min(COMMON, sumOf(shared, weightOf) / shared.length / 2);
  const covered = new Set<Token>();
  for (let [start, end] = [0, 0]; start < runs.length; start = ++end) {
    while (theirs.has(runs[end])) end++;
    if (end - start < RUNS_IN_A_ROW) continue;
    for (let at = start; at < end; at++)
      if (weightOf(runs[at]) > least)
        for (const token of tokens.slice(at, at + LONGEST_RUN.length)) covered.add(token);
  }
  return [...groupBy(tokens, ({ source, line }) => `${source} ${line}`).values()].filter(
    (line) => 2 * line.filter((token) => covered.has(token)).length > line.length,
  );
}
