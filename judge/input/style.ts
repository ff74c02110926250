import type { Random } from "../core/random.ts";
import type { Variety } from "./variety/index.ts";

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

/** What kind of input to draw. */
export interface Style {
  /** How far each size goes, by its place among the description's sizes. The last one stands for the rest. */
  readonly sizes: readonly SizeTarget[];
  readonly shape: Shape;
  /** Sizes stay at or below this, where their bounds allow. */
  readonly sizeCap?: number;
  /** A grid's marks always go to opposite corners, so that inputs of different sizes are alike. */
  readonly marksInCorners?: boolean;
  /** Picks the values in the shape's place, and the sizes that may be any. It serves one input. */
  readonly variety?: Variety;
}

const ALWAYS_LARGEST_SHAPES = 6;

/** The style of a group's case: largest, smallest, thin both ways, each shape, and then anything. */
export function styleOfCase(index: number, sizeCount: number, random: Random): Style {
  const [plain, ...others] = SHAPES;
  const thin: SizeTarget[][] =
    sizeCount < 2
      ? []
      : [
          ["least", "most"],
          ["most", "least", "most"],
        ];
  const planned: Style[] = [
    { sizes: ["most"], shape: plain },
    { sizes: ["least"], shape: SHAPES[5] },
    ...thin.map((sizes) => ({ sizes, shape: plain })),
    ...others.map((shape, place): Style => ({
      sizes: [place + 1 < ALWAYS_LARGEST_SHAPES ? "most" : "any"],
      shape,
    })),
  ];
  return planned[index] ?? anyStyle(random);
}

const ANY_TARGET: readonly SizeTarget[] = ["any", "any", "any", "any", "any", "most", "most", "least"];

export function anyStyle(random: Random, sizeCap?: number): Style {
  const sizes = [random.pick(ANY_TARGET), random.pick(ANY_TARGET), random.pick(ANY_TARGET)];
  return { sizes, shape: random.chance(0.2) ? SHAPES[0] : random.pick(SHAPES), sizeCap };
}
