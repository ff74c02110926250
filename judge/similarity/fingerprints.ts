// A fingerprint is the hash of a few tokens in a row. Those of a program do not depend on the order of its parts.
import { RollingHash } from "@dodona/dolos-core";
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

const ANY_TEXT = 1;
/** This large prime keeps the repeats of one run away from those of another. */
const REPEAT = 15_485_863;

/** Gives the hash of the run that starts at each token. */
export function runsOf(
  tokens: readonly Token[],
  { length, hasTexts }: (typeof RUNS)[number] | typeof GIVEN_RUN,
): Uint32Array {
  const rolling = new RollingHash(length);
  const runs = new Uint32Array(tokens.length);
  for (let at = 0; at < tokens.length; at++)
    runs[at] = rolling.nextHash(hasTexts || tokens[at].text[0] !== '"' ? tokens[at].hash : ANY_TEXT);
  return runs.subarray(length - 1);
}

/** They are all different: a run that comes again gets another fingerprint each time. One in `step` is kept. */
export function fingerprintsOf(tokens: readonly Token[], step = 1): Uint32Array {
  const prints = new Set<number>();
  for (const run of RUNS) {
    let [last, repeats] = [-1, 0];
    for (const hash of runsOf(tokens, run).sort()) {
      repeats = hash === last ? repeats + 1 : 0;
      last = hash;
      const print = (hash + repeats * REPEAT) >>> 0;
      if (print % step === 0) prints.add(print);
    }
  }
  return new Uint32Array(prints);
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
