export type SizeTarget = "least" | "most" | "any";

/**
 * Each row is one kind of extreme, as it looks in numbers, in a grid's cells and in a tree or graph.
 * They stand in the order in which a group draws them, so the most telling come first.
 */
export const SHAPES = [
  { values: "random", cells: "even", tree: "random" },
  { values: "greatest", cells: "sparse", tree: "path" },
  { values: "ascending", cells: "dense", tree: "star" },
  { values: "equal", cells: "blank", tree: "caterpillar" },
  { values: "descending", cells: "full", tree: "binary" },
  { values: "least", cells: "light", tree: "deep" },
  { values: "ends", cells: "heavy", tree: "path" },
  { values: "few", cells: "striped", tree: "deep" },
  { values: "small", cells: "light", tree: "random" },
] as const;

export type Shape = { readonly [Key in keyof (typeof SHAPES)[number]]: (typeof SHAPES)[number][Key] };
export type Pattern = Shape["values"];

/** With an arrangement, a graph's nodes keep the numbers that they were built with. */
export interface EdgeArrangement {
  /** The edges come as they were built, last first, or each turned round. */
  readonly order: "built" | "reversed" | "turned";
  /** Edges beyond a tree's join nodes this far apart, which makes a path into a narrow grid. */
  readonly stride?: number;
}
