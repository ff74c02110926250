// Each kind of number here is where some common mistake shows.
import type { Random } from "../../../core/random.ts";
import { clamp, max, min } from "../../model/integers.ts";

/** A source gives the numbers of one field, each within the bounds that hold at its place. */
export type NumberSource = (low: bigint, high: bigint) => bigint;

/** The fields of one input share these, so that their values can meet. */
export interface Shared {
  readonly random: Random;
  readonly constants: readonly bigint[];
  readonly scale: bigint;
  /** Only some of the numbers so far are remembered. */
  readonly earlier: readonly bigint[];
  /** Ties are made of these few values. It fills as they are needed. */
  readonly pool: bigint[];
  readonly poolSize: number;
}

export const SCALES = [2, 2, 3, 3, 3, 4, 5, 5, 5, 7, 10, 10, 10, 15, 20, 30, 50, 100, 100, 300, 1000].map(
  BigInt,
);
const STEPS = [-1n, 0n, 0n, 1n];
const PRIMES = [
  2,
  3,
  5,
  7,
  11,
  13,
  31,
  97,
  101,
  997,
  9973,
  65537,
  99991,
  999983,
  998244353,
  999999937,
  1e9 + 7,
  999999999989,
].map(BigInt);
const TRIES = 4;

/** It stays within `scale` of zero, or of the bound that is nearest to zero. */
function small(low: bigint, high: bigint, scale: bigint, random: Random): bigint {
  const from = high < -scale ? high - scale : -scale;
  const to = low > scale ? low + scale : scale;
  return random.bigint(max(low, from), min(high, to));
}

/** Every number of binary digits is as likely as any other. */
export function anyMagnitude(low: bigint, high: bigint, random: Random): bigint {
  const centre = clamp(0n, low, high);
  const isBelow = centre === high || (centre > low && random.chance(0.5));
  const reach = isBelow ? centre - low : high - centre;
  const top = min(reach, (1n << BigInt(random.int(0, reach.toString(2).length))) - 1n);
  const distance = random.bigint((top + 1n) / 2n, top);
  return isBelow ? centre - distance : centre + distance;
}

/** It gives up soon, since `make` may never meet the bounds. */
function fitting(low: bigint, high: bigint, make: () => bigint): bigint | undefined {
  for (let tries = 0; tries < TRIES; tries++) {
    const value = make();
    if (value >= low && value <= high) return value;
  }
  return undefined;
}

/** It gives zero, a power, a square, a prime or a constant, of a magnitude that the bounds allow. */
function special(low: bigint, high: bigint, { random, constants }: Shared): bigint {
  const near = anyMagnitude(low, high, random);
  const size = max(near, -near);
  const bits = BigInt(size.toString(2).length);
  const root = (): bigint => random.bigint(0n, 1n << (bits / 2n));
  const prime = (): bigint => random.pick(PRIMES.filter((each) => each <= max(size, 2n)));
  const makers = [
    () => 0n,
    () => 1n << (bits - BigInt(random.int(0, 1))),
    () => 10n ** BigInt(String(size).length - random.int(0, 1)),
    () => root() ** 2n,
    () => ((side) => (side * (side + 1n)) / 2n)(root()),
    prime,
    () => prime() * prime(),
    () => (PRIMES.findLast((each) => each * each <= max(size, 4n)) ?? 2n) ** 2n,
    () => (constants.length > 0 ? random.pick(constants) : size - (size % 10n)),
  ];
  return random.pick(makers)() * (near < 0n ? -1n : 1n) + random.pick(STEPS);
}

/** It gives one of the numbers, or the sum, difference, product or quotient of two, or one off that. */
export function relatedTo(numbers: readonly bigint[], random: Random): bigint {
  const [a, b] = [random.pick(numbers), random.pick(numbers)];
  const exact = random.pick([a, a, a, a + b, a + b, a - b, a * b, a / (b || 2n), 2n * a, a / 2n, -a]);
  return exact + random.pick(STEPS);
}

/** Half of the fields get small numbers, and the others get any magnitude. */
function background({ random, scale }: Shared): NumberSource {
  return random.chance(0.5)
    ? (low, high) => small(low, high, 3n * scale, random)
    : (low, high) => anyMagnitude(low, high, random);
}

/** The background fills in where `make` gives nothing that fits. */
function mostly(shared: Shared, make: (low: bigint, high: bigint) => bigint): NumberSource {
  const other = background(shared);
  return (low, high) =>
    (shared.random.chance(0.85) ? fitting(low, high, () => make(low, high)) : undefined) ?? other(low, high);
}

function fromPool(shared: Shared, poolSize: number, spread: bigint): NumberSource {
  const { random, pool } = shared;
  const fresh = random.chance(0.2) ? random.bigint.bind(random) : background(shared);
  return (low, high) => {
    const fit = pool.filter((value) => value >= low && value <= high);
    if (fit.length >= poolSize) return clamp(random.pick(fit) + random.bigint(0n, spread), low, high);
    const value = fresh(low, high);
    if (pool.length < 4 * poolSize) pool.push(value);
    return value;
  };
}

function atBounds({ random }: Shared): NumberSource {
  const places = Array.from({ length: random.pick([1, 1, 2, 2, 6]) }, () => random.int(0, 5));
  return (low, high) => clamp([low, low, low + 1n, high - 1n, high, high][random.pick(places)], low, high);
}

type NumberKind = (shared: Shared) => NumberSource;

/** Each kind comes with its weight. */
const SIMPLE_KINDS = {
  "small-values": [
    10,
    ({ random, scale }) =>
      (low, high) =>
        small(clamp(0n, low, high), high, scale, random),
  ],
  "round-zero": [
    4,
    ({ random, scale }) =>
      (low, high) =>
        small(low, high, scale, random),
  ],
  "least-values": [
    1,
    ({ random, scale }) =>
      (low, high) =>
        random.bigint(low, min(high, low + scale)),
  ],
  "small-negatives": [
    1,
    ({ random, scale }) =>
      (low, high) =>
        small(low, low < 0n ? min(high, 0n) : high, scale, random),
  ],
  "near-the-top": [
    2,
    ({ random, scale }) =>
      (low, high) =>
        random.bigint(max(low, high - scale + 1n), high),
  ],
  "any-magnitude": [
    3,
    ({ random }) =>
      (low, high) =>
        anyMagnitude(low, high, random),
  ],
  "random-values": [
    2,
    ({ random }) =>
      (low, high) =>
        random.bigint(low, high),
  ],
  "many-ties": [4, (shared) => fromPool(shared, shared.poolSize, 0n)],
  "close-values": [1, (shared) => fromPool(shared, 1, shared.scale)],
  "at-the-bounds": [4, atBounds],
  "special-values": [2, (shared) => mostly(shared, (low, high) => special(low, high, shared))],
  "near-constants": [
    2,
    (shared) => {
      const { random, constants } = shared;
      return mostly(shared, (low, high) => {
        const fit = constants.filter((value) => value >= low - 1n && value <= high + 1n);
        return fit.length > 0 ? random.pick(fit) + random.pick(STEPS) : special(low, high, shared);
      });
    },
  ],
  "related-values": [
    4,
    (shared) => {
      const { random, earlier } = shared;
      const other = background(shared);
      return mostly(shared, (low, high) =>
        earlier.length > 0 && random.chance(0.8) ? relatedTo(earlier, random) : other(low, high),
      );
    },
  ],
} satisfies Record<string, [number, NumberKind]>;

function weighted<T>(table: Record<string, [number, T]>): (readonly [why: string, kind: T])[] {
  return Object.entries(table).flatMap(([why, [weight, kind]]) =>
    Array.from({ length: weight }, () => [why, kind] as const),
  );
}

const SIMPLE = weighted<NumberKind>(SIMPLE_KINDS);

const ownKind: NumberKind = (shared) =>
  shared.random.pick(SIMPLE)[1]({ ...shared, scale: shared.random.pick(SCALES) });

/** A kind is listed as often as its weight, so that a plain pick is a weighted one. */
export const NUMBER_KINDS = weighted<NumberKind>({
  ...SIMPLE_KINDS,
  "own-scales": [8, ownKind],
  "mixed-values": [
    4,
    (shared) => {
      const [usual, rare] = [ownKind(shared), ownKind(shared)];
      const share = shared.random.pick([0.1, 0.3, 0.5]);
      return (low, high) => (shared.random.chance(share) ? rare : usual)(low, high);
    },
  ],
});

/**
 * The reals are whole, halves or tenths, or a whole with any fraction or the least one, or they count in their last
 * decimal.
 */
export function realSource(source: NumberSource, decimals: number, random: Random): NumberSource {
  const one = 10n ** BigInt(decimals);
  const [grain, blur] = random.pick([
    [one, 0n],
    [one, 0n],
    [one / 2n, 0n],
    [one / 10n, 0n],
    [one, one - 1n],
    [one, one - 1n],
    [one, 1n],
    [1n, 0n],
    [1n, 0n],
  ]);
  return (low, high) =>
    high - low < grain
      ? source(low, high)
      : clamp(source(low / grain, high / grain) * grain + random.bigint(-blur, blur), low, high);
}
