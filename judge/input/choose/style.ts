import type { Random } from "../../core/random.ts";
import type { PreferenceKey } from "../model/chooser.ts";
import { SHAPES, type EdgeArrangement, type Shape, type SizeTarget } from "../model/shapes.ts";

/** What the key names is brought as near to the value as its bounds allow. */
export type Preference = readonly [PreferenceKey, bigint];

/** These lie beyond any bound, so a preference for one reaches the bound. */
export const MOST = 1n << 256n;
export const LEAST = -MOST;

/** A style says what kind of input to draw. */
export interface Style {
  /** Each size takes the target at its place among the description's sizes. The last one stands for the rest. */
  readonly sizes: readonly SizeTarget[];
  readonly shape: Shape;
  readonly sizeCap?: number;
  /** A grid's marks always go to opposite corners, so that inputs of different sizes are alike. */
  readonly marksInCorners?: boolean;
  readonly edges?: EdgeArrangement;
  /** These come before `sizes` and `shape`. */
  readonly preferences?: ReadonlyMap<PreferenceKey, bigint>;
  readonly isGreedy?: boolean;
  /** This is tried next if the style leads nowhere. */
  readonly fallback?: Style;
}

export interface NamedStyle {
  /** It is fit for a file's name. */
  readonly why: string;
  readonly style: Style;
}

/** They are the largest, the smallest, thin both ways, and each other shape at full size. */
export function extremeStyles(sizeCount: number): NamedStyle[] {
  const [plain, ...others] = SHAPES;
  const thin: NamedStyle[] = [
    { why: "wide", style: { sizes: ["least", "most"], shape: plain } },
    { why: "narrow", style: { sizes: ["most", "least", "most"], shape: plain } },
  ];
  return [
    { why: "largest", style: { sizes: ["most"], shape: plain } },
    { why: "smallest", style: { sizes: ["least"], shape: SHAPES[5] } },
    ...(sizeCount < 2 ? [] : thin),
    ...others.map((shape): NamedStyle => ({
      why: `largest-${shape.values}`,
      style: { sizes: ["most"], shape },
    })),
  ];
}

const ALWAYS_LARGEST_SHAPES = 6;

/** A group starts with the extremes, the last few at any size. Anything may follow. */
export function styleOfCase(index: number, sizeCount: number, random: Random): Style {
  const style = extremeStyles(sizeCount)[index]?.style;
  if (!style) return anyStyle(random);
  return SHAPES.slice(ALWAYS_LARGEST_SHAPES).some((shape) => shape === style.shape)
    ? { ...style, sizes: ["any"] }
    : style;
}

const ANY_TARGET: readonly SizeTarget[] = ["any", "any", "any", "any", "any", "most", "most", "least"];

export function anyStyle(random: Random, sizeCap?: number): Style {
  const sizes = [random.pick(ANY_TARGET), random.pick(ANY_TARGET), random.pick(ANY_TARGET)];
  return { sizes, shape: random.chance(0.2) ? SHAPES[0] : random.pick(SHAPES), sizeCap };
}
