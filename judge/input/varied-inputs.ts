import type { Random } from "../core/random.ts";
import { largestSize } from "./bounds.ts";
import { hardStyles } from "./choose/hard-styles.ts";
import { anyStyle, SHAPES, type Style } from "./choose/style.ts";
import { Variety, type Constants } from "./choose/varied/chooser.ts";
import { drawer } from "./draw.ts";
import { DrawError, TooLargeError } from "./model/dead-ends.ts";
import type { Description } from "./model/description.ts";
import { validInput, type ValidInput } from "./parse.ts";

export interface VariedInput extends ValidInput {
  /** What marks it, in words fit for a file's name. */
  readonly why: string;
}

/** With no cap, sizes go up to their bounds. Throws a `DrawError` if no valid input can be drawn. */
export type DrawVaried = (random: Random, sizeCap?: number) => VariedInput;

const ATTEMPTS = 50;
const PLAIN_SHARE = 0.06;
const HARD_SHARE = 0.3;

/** Valid inputs of many kinds, for a caller that tries thousands and keeps the telling ones. */
export function variedDrawer(description: Description, constants: Constants): DrawVaried {
  const draw = drawer(description);
  const hard = hardStyles(description);
  const largest = largestSize(description);

  function anyKind(random: Random, sizeCap?: number): { why?: string; style: Style } {
    const variety = new Variety(random, constants);
    if ((sizeCap ?? largest) >= largest && random.chance(sizeCap === undefined ? HARD_SHARE : PLAIN_SHARE)) {
      const { why, style } = random.pick(hard);
      const isVaried = style.shape === SHAPES[0] && random.chance(0.7);
      return { why, style: isVaried ? { ...style, variety } : style };
    }
    if (random.chance(PLAIN_SHARE)) {
      const style = anyStyle(random, sizeCap);
      return { why: `${style.shape.values}-shape`, style };
    }
    return {
      style: { sizes: ["any"], shape: { ...random.pick(SHAPES), values: "random" }, sizeCap, variety },
    };
  }

  return (random, sizeCap) => {
    for (let [attempt, cap] = [0, sizeCap]; attempt < ATTEMPTS; attempt++) {
      const { why, style } = anyKind(random, cap);
      try {
        const input = validInput(description, draw(style, random));
        if (input) return { ...input, why: [why ?? [], style.variety?.why ?? []].flat().join("-") };
      } catch (error) {
        if (!(error instanceof TooLargeError) || cap === 1) throw error;
        cap = Math.max(1, Math.floor(Math.sqrt(Math.min(cap ?? Infinity, largest))));
      }
    }
    throw new DrawError("what is drawn does not read back as it is described");
  };
}
