/** Adds the item, and says whether the set lacked it. */
export function addNew<T>(set: Set<T>, item: T): boolean {
  return set.size < set.add(item).size;
}

export function sumOf<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** Gives 0 where there are no items. */
export function maxOf<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((most, item) => Math.max(most, amountOf(item)), 0);
}

export function sum(values: readonly number[]): number {
  return sumOf(values, Number);
}

/** Gives at most so many of the items, evenly spread, starting with the first. */
export function thinOut<T>(items: readonly T[], most: number): T[] {
  return items.filter((_, at) => at % Math.ceil(items.length / most) === 0);
}

export function mapValues<T, R>(
  record: Readonly<Record<string, T>>,
  change: (value: T) => R,
): Record<string, R> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The same function, called once for each argument, or for each key that `keyOf` gives. */
export function memoised<A, R>(
  make: (argument: A) => R,
  keyOf?: (argument: A) => unknown,
): (argument: A) => R {
  const made = new Map<unknown, R>();
  return (argument) => {
    const key = keyOf ? keyOf(argument) : argument;
    if (!made.has(key)) made.set(key, make(argument));
    return made.get(key) as R;
  };
}

/**
 * Compares for sorting. Text comes after numbers, and goes by its code units, so that the order is the same in every
 * locale.
 */
export function ascending<T extends string | bigint>(a: T, b: T): number {
  if (typeof a !== typeof b) return typeof a === "string" ? 1 : -1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The items with the least rank. */
export function least<T>(items: readonly T[], rankOf: (item: T) => number): T[] {
  const ranks = items.map(rankOf);
  const best = Math.min(...ranks);
  return items.filter((_, at) => ranks[at] === best);
}
