// This compares the programs of a class. It knows nothing of students, files or reports.
import { sumOf } from "../core/collections.ts";
import { KIB, MIB } from "../core/units.ts";
import { Comparison } from "./compare.ts";
import { fingerprintsOf, PRINTS_A_TOKEN, starterRemover } from "./fingerprints.ts";
import { pairsIn, type Pairs } from "./pairs.ts";
import { sharedLines } from "./shared-lines.ts";
import { tokensOf, type Source, type Token } from "./tokens.ts";

export type { Pair } from "./pairs.ts";
export type { Source } from "./tokens.ts";

/** No more is read of one program, or of a class. */
export const MOST_CHARACTERS = 256 * KIB;
const MOST_OF_A_CLASS = 32 * MIB;

/** A class with more text is compared on a sample of its fingerprints, which bounds time and memory. */
const CHARACTERS_IN_FULL = 4_000_000;

/** These are in tokens, after the starter code is left out. A line has about ten. */
const FEWEST = {
  /** A shorter program is in no pair, and nor is one with less that not nearly all have. */
  toCompare: 40,
  ofItsOwn: 5,
  /** With less that few others have, no pair of it stands out. */
  toStandOut: 25,
};

export interface Likeness extends Pairs {
  /** This says of each program whether it is long enough to stand out. */
  readonly canTell: readonly boolean[];
  /** This says of each whether a part of it was left out. */
  readonly isCut: readonly boolean[];
  /** Gives the numbers of the lines of `a` that `b` has too, for each of its sources. */
  readonly linesOf: (a: number, b: number) => number[][];
}

/**
 * The less a program has that few others have, the more of it may be like another by chance. And a small class does not
 * show what is usual.
 */
function barFor(rareTokens: number, classSize: number): number {
  if (rareTokens < FEWEST.toStandOut) return Infinity;
  return 0.55 + (0.25 * FEWEST.toStandOut) / rareTokens + Math.min(0.1, 1 / classSize);
}

const lengthOf = (sources: readonly Source[]): number => sumOf(sources, ({ text }) => text.length);

/** In a class with too much code, only the longest programs are cut. */
function roomForEach(lengths: readonly number[]): number {
  const totalWith = (most: number): number => sumOf(lengths, (length) => Math.min(length, most));
  let room = MOST_CHARACTERS;
  while (totalWith(room) > MOST_OF_A_CLASS) room = Math.floor(0.9 * room);
  return room;
}

/** The smallest sources come first, so that a table of data cannot use up the room. */
function withinLimit(sources: readonly Source[], most: number): Source[] {
  const kept = [...sources];
  let room = most;
  for (const [at, source] of [...sources.entries()].toSorted(
    ([, a], [, b]) => a.text.length - b.text.length,
  )) {
    kept[at] = { ...source, text: source.text.slice(0, room) };
    room -= kept[at].text.length;
  }
  return kept;
}

export function compareAll(
  whole: readonly (readonly Source[])[],
  starter: readonly Source[],
  inFull = CHARACTERS_IN_FULL,
): Likeness {
  const lengths = whole.map(lengthOf);
  const most = roomForEach(lengths);
  const programs = whole.map((sources) => withinLimit(sources, most));
  const withoutStarter = starterRemover(tokensOf(starter));
  const ownTokens = (at: number): Token[] => withoutStarter(tokensOf(programs[at]));
  const step = Math.max(1, Math.ceil(sumOf(programs, lengthOf) / inFull));
  const isShort: boolean[] = [];
  const prints = programs.map((_, at) => {
    const tokens = ownTokens(at);
    isShort.push(tokens.length < FEWEST.toCompare);
    return fingerprintsOf(tokens, step);
  });
  const comparison = new Comparison(prints, step / PRINTS_A_TOKEN);
  const { sizes } = comparison;
  const bars = sizes.map(({ own, rare }, at) =>
    isShort[at] || own < FEWEST.ofItsOwn ? undefined : barFor(rare, sizes.length),
  );

  function linesOf(a: number, b: number): number[][] {
    const weights = comparison.weightsIn(a, b);
    const weightOf = (run: number): number => weights.get(run) ?? 1;
    const lines = programs[a].map((): number[] => []);
    for (const [{ source, line }] of sharedLines(ownTokens(a), ownTokens(b), weightOf))
      lines[source].push(line);
    return lines;
  }
  return {
    ...pairsIn(comparison, bars),
    canTell: bars.map(Number.isFinite),
    isCut: lengths.map((length) => length > most),
    linesOf,
  };
}
