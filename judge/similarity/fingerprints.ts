// A fingerprint is the hash of a few tokens in a row. Those of a program do not depend on the order of its parts.
import { RollingHash, TokenHash } from "@dodona/dolos-core";
import type { Token } from "./tokens.ts";

/** Short runs outlast a change of the statements around them. The longest also outlasts a change of every text. */
const RUNS = [
  { length: 1, hasTexts: true },
  { length: 3, hasTexts: true },
  { length: 5, hasTexts: false },
] as const;

export const PRINTS_A_TOKEN = RUNS.length;
export const LONGEST_RUN = RUNS[2];

/** So many tokens in a row are taken to come from the starter code, if it has them. */
const GIVEN_RUN = { length: 8, hasTexts: true } as const;

const HASHER = new TokenHash();
/** This large prime keeps the repeats of one run away from those of another. */
const REPEAT = 15_485_863;

/** Gives the hash of the run that starts at each token. */
export function runsOf(
  tokens: readonly Token[],
  { length, hasTexts }: (typeof RUNS)[number] | typeof GIVEN_RUN,
): number[] {
  const rolling = new RollingHash(length);
  return tokens
    .map(({ text }) => rolling.nextHash(HASHER.hashToken(hasTexts || text[0] !== '"' ? text : '"')))
    .slice(length - 1);
}

/** They are sorted, and all different: a run that comes again gets another fingerprint each time. */
export function fingerprintsOf(tokens: readonly Token[]): Uint32Array {
  const prints = Uint32Array.from(RUNS.flatMap((run) => runsOf(tokens, run))).sort();
  for (let [at, last, repeats] = [0, -1, 0]; at < prints.length; at++) {
    repeats = prints[at] === last ? repeats + 1 : 0;
    last = prints[at];
    prints[at] += repeats * REPEAT;
  }
  return prints.sort().filter((print, at) => print !== prints[at - 1]);
}

/** Gives what takes the starter code out of a program. */
export function starterRemover(starter: readonly Token[]): (tokens: readonly Token[]) => Token[] {
  const given = new Set(runsOf(starter, GIVEN_RUN));
  return (tokens) => {
    const runs = given.size > 0 ? runsOf(tokens, GIVEN_RUN) : [];
    let end = 0;
    return tokens.filter((_, at) => {
      if (given.has(runs[at])) end = at + GIVEN_RUN.length;
      return at >= end;
    });
  };
}
