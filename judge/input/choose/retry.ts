// An input that a validator rejected gives way to one that is as like it as may pass.
import type { Random } from "../../core/random.ts";
import type { Chooser } from "../model/chooser.ts";
import { SHAPES } from "../model/shapes.ts";
import { ShapedChooser } from "./shaped.ts";
import type { Style } from "./style.ts";
import { anyVariety, VariedChooser } from "./varied/chooser.ts";

export interface Rejected {
  readonly style: Style;
  readonly characters: number;
  /** This is the description's largest, and not the input's. */
  readonly largestSize: number;
}

const SAME_STYLE_TRIES = 4;
const SAME_SIZE = { fewestTries: 12, mostTries: 60, characters: 2e7 };
/** Larger sizes are tried once each, and these again and again. */
const MOST_REPEATED_CAP = 200;

function withAnyValues(style: Omit<Style, "shape">, random: Random): Chooser {
  const kind = random.int(0, 2);
  const shape = kind === 0 ? SHAPES[0] : random.pick(SHAPES);
  if (kind < 2) return new ShapedChooser({ ...style, shape }, random);
  return new VariedChooser(
    { ...style, shape: { ...shape, values: "random" } },
    random,
    anyVariety(random, []),
  );
}

/** It tries the same style first, then other values at the same sizes, and then other sizes, the nearest first. */
export function retryChooser(
  { style, characters, largestSize }: Rejected,
  attempt: number,
  random: Random,
): Chooser {
  if (attempt < SAME_STYLE_TRIES) return new ShapedChooser(style, random);
  const { fewestTries, mostTries } = SAME_SIZE;
  const isSmallest = style.sizes.every((target) => target === "least");
  const affordable = Math.floor(SAME_SIZE.characters / characters);
  const sameSizeTries = isSmallest ? fewestTries : Math.max(fewestTries, Math.min(mostTries, affordable));
  if (attempt < sameSizeTries) return withAnyValues(style, random);

  const caps = [Math.max(1, largestSize)];
  while (caps[0] > 1) caps.unshift(Math.floor(caps[0] * 0.6));
  const small = caps.filter((cap) => cap <= MOST_REPEATED_CAP);
  const [once, again] = isSmallest ? [small, small] : [caps.toReversed(), small.toReversed()];
  const turn = attempt - sameSizeTries;
  const sizeCap = once[turn] ?? again[(turn - once.length) % again.length];
  return withAnyValues({ sizes: ["any"], sizeCap }, random);
}
