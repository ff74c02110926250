export type Scalar = bigint | string;
export type FieldValue = Scalar | readonly Scalar[];

/** Mistakes often show near the numbers, characters and words of a solution's source. */
export type Constants = readonly Scalar[];

/** A part is what an input holds for one item. Only that item knows the type of `data`. */
export interface Part<I> {
  readonly item: I;
  readonly data: unknown;
}

/** A block has one part for each item of a list of items. */
export type Block<I> = readonly Part<I>[];

export interface HoldsFields<T = unknown> {
  /** It answers only for a name that it holds just once. */
  fieldValue?(data: T, name: string): FieldValue | undefined;
}

/** A block may lack the field, as one alternative does. */
export function valueOf(block: Block<HoldsFields>, name: string): FieldValue | undefined {
  for (const { item, data } of block) {
    const value = item.fieldValue?.(data, name);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** V8 hashes a BigInt by its low bits alone, so a set of round numbers would take quadratic time. */
export function setKey(value: Scalar): number | string {
  return typeof value === "bigint" && value < 1n << 30n && value > -(1n << 30n)
    ? Number(value)
    : String(value);
}
