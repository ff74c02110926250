// These rules say how much it tells that two programs have the same fingerprint. So many `holders` have it, of `all`.

const NEARLY_ALL = 0.9;
/** So many may have copied from one. What more of them have may well be the obvious way. */
const RING = 10;
/** The smaller program counts for most, so that padding hides nothing. */
const PART_OF_LARGER = 0.1;
/** Two programs with so many uncommon tokens are compared on those alone. */
const ENOUGH_UNCOMMON = 40;

/** These are sums of weights, in tokens: of what most of the class has, and of the rest. */
export interface Weights {
  common: number;
  uncommon: number;
}

/** Gives 1 for what only two have, and about a quarter for what half of the class has. */
export function weightOf(holders: number, all: number): number {
  return holders <= 2 ? 1 : (1 - (holders - 2) / (all - 1)) ** 2;
}

export const isCommon = (holders: number, all: number): boolean => holders > Math.max(2, all / 2);
export const isOwn = (holders: number, all: number): boolean => holders <= Math.max(3, NEARLY_ALL * all);
export const rarityOf = (holders: number): number => Math.min(1, RING / holders);

/**
 * What most of the class has is left out, unless one of the two has little else. Then it may be no template, but a
 * program that most of the class has copied.
 */
export function commonPart(a: Weights, b: Weights): number {
  return Math.max(0, 1 - Math.min(a.uncommon, b.uncommon) / ENOUGH_UNCOMMON);
}

export function shareOf(both: Weights, a: Weights, b: Weights): number {
  const part = commonPart(a, b);
  const total = ({ common, uncommon }: Weights): number => part * common + uncommon;
  const [smaller, larger] = [Math.min(total(a), total(b)), Math.max(total(a), total(b))];
  return total(both) && total(both) / ((1 - PART_OF_LARGER) * smaller + PART_OF_LARGER * larger);
}
