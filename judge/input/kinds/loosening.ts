// A kind says what lies just outside it by changing what was written, one rule at a time.

export interface Loosening<T = unknown> {
  readonly rule: string;
  readonly changed: T;
  /** Where its own kind cannot break the rule, `changed` is an item of this one. */
  readonly asKind?: string;
  /** The rule is about how many tokens and lines there are, which merely reading an input checks. */
  readonly isOfFormat?: boolean;
  /** No small input breaks it. */
  readonly needsLarge?: boolean;
  /** Where the change frees several rules, the refusal matches this if this one was broken. */
  readonly sign?: RegExp;
}

export function within<T, U>(inner: readonly Loosening<T>[], wrap: (changed: T) => U): Loosening<U>[] {
  return inner.map((each) => ({ ...each, changed: wrap(each.changed) }));
}

/** A key that is absent or false has no rule to break. */
export function atKey<W extends object, K extends keyof W>(
  written: W,
  key: K,
  loosen: (value: NonNullable<W[K]>) => Loosening[],
): Loosening[] {
  const value = written[key];
  return value ? within(loosen(value), (changed) => ({ ...written, [key]: changed })) : [];
}

export function atEachKey<V>(
  entries: Readonly<Record<string, V>>,
  loosen: (entry: V, key: string) => Loosening[],
): Loosening[] {
  return Object.entries(entries).flatMap(([key, entry]) =>
    within(loosen(entry, key), (changed) => ({ ...entries, [key]: changed })),
  );
}

export function withoutKey<W extends object>(
  written: W,
  key: keyof W,
  rule: string,
  sign?: RegExp,
): Loosening[] {
  return atKey(written, key, () => [{ rule, changed: undefined, sign }]);
}

/** One of `many` values needs only room to stray, so that the others can stay distinct and within bounds. */
export function pastEnds(range: string, name: string, many = false, decimals = 0): Loosening<string>[] {
  const [low, high = low] = range.split("..").map((end) => end.trim());
  const [below, above] = [`(${low})-1e-${decimals}`, `(${high})+1e-${decimals}`];
  return [
    { rule: `${name} below ${low}`, changed: many ? `${below}..${high}` : below },
    { rule: `${name} above ${high}`, changed: many ? `${low}..${above}` : above },
  ];
}

/** A size that is exact and counts tokens is a matter of format. */
export function pastSize<K extends string>(
  written: { readonly [Key in K]?: string },
  key: K,
  name: string,
  countsTokens = true,
): Loosening[] {
  return atKey(written, key, (size) =>
    pastEnds(size, name).map((each) => ({ ...each, isOfFormat: countsTokens && !size.includes("..") })),
  );
}

/** Lists, repeats and binary trees share these two keys. */
export function loosenOrder(written: { distinct?: unknown; sorted?: unknown }, name: string): Loosening[] {
  return [
    ...withoutKey(written, "distinct", `a repeated value in ${name}`),
    ...withoutKey(written, "sorted", `disorder in ${name}`),
  ];
}
