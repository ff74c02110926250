import type { Random } from "../core/random.ts";
import { largestSize } from "./bounds.ts";
import type { Description } from "./description.ts";
import { drawer, DrawError, TooLargeError } from "./draw.ts";
import { validInput, type ValidInput } from "./parse.ts";
import { anyStyle, SHAPES, type Style } from "./style.ts";
import { Variety, type Constants } from "./variety/index.ts";

export interface DrawnCandidate extends ValidInput {
  /** What marks it, in words fit for a file's name. */
  readonly why: string;
}

/** With no cap, sizes go up to their bounds. Throws a `DrawError` if no valid input can be drawn. */
export type DrawCandidate = (random: Random, sizeCap?: number) => DrawnCandidate;

const ATTEMPTS = 50;
const PLAIN_SHARE = 0.06;

/** Valid inputs of many kinds, for a caller that tries thousands and keeps the telling ones. */
export function candidateDrawer(description: Description, constants: Constants): DrawCandidate {
  const draw = drawer(description);

  function variedStyle(random: Random, sizeCap?: number): Style {
    if (random.chance(PLAIN_SHARE)) return anyStyle(random, sizeCap);
    const shape = { ...random.pick(SHAPES), values: "random" } as const;
    return { sizes: ["any"], shape, sizeCap, variety: new Variety(random, constants) };
  }

  return (random, sizeCap) => {
    for (let [attempt, cap] = [0, sizeCap]; attempt < ATTEMPTS; attempt++) {
      const style = variedStyle(random, cap);
      try {
        const input = validInput(description, draw(style, random));
        if (input) return { ...input, why: style.variety?.why ?? `${style.shape.values}-shape` };
      } catch (error) {
        if (!(error instanceof TooLargeError) || cap === 1) throw error;
        cap = Math.max(1, Math.floor(Math.sqrt(Math.min(cap ?? Infinity, largestSize(description)))));
      }
    }
    throw new DrawError("what is drawn does not read back as it is described");
  };
}
