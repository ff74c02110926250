import type { Random } from "../core/random.ts";
import { largestSize } from "./bounds.ts";
import { hardStyles } from "./choose/hard-styles.ts";
import { ShapedChooser } from "./choose/shaped.ts";
import { anyStyle } from "./choose/style.ts";
import { anyVariety, VariedChooser } from "./choose/varied/chooser.ts";
import { drawer } from "./draw.ts";
import type { Chooser } from "./model/chooser.ts";
import { DrawError, TooLargeError } from "./model/dead-ends.ts";
import type { Description } from "./model/description.ts";
import { SHAPES, type Shape } from "./model/shapes.ts";
import type { Constants } from "./model/value.ts";
import { validInput, type ValidInput } from "./parse.ts";

export interface VariedInput extends ValidInput {
  /** It says what marks the input, in words fit for a file's name. */
  readonly why: string;
}

/** With no cap, sizes go up to their bounds. It throws a `DrawError` if no valid input can be drawn. */
export type DrawVaried = (random: Random, sizeCap?: number) => VariedInput;

const ATTEMPTS = 50;
const PLAIN_SHARE = 0.06;
const HARD_SHARE = 0.3;

/** The inputs are of many kinds, for a caller that tries thousands and keeps the telling ones. */
export function variedDrawer(description: Description, constants: Constants): DrawVaried {
  const draw = drawer(description);
  const hard = hardStyles(description);
  const largest = largestSize(description);

  function anyChooser(
    random: Random,
    sizeCap?: number,
  ): { why?: string; chooser: Chooser & { readonly why?: string } } {
    const variety = anyVariety(random, constants);
    if ((sizeCap ?? largest) >= largest && random.chance(sizeCap === undefined ? HARD_SHARE : PLAIN_SHARE)) {
      const { why, style } = random.pick(hard);
      const isVaried = style.shape === SHAPES[0] && random.chance(0.7);
      return {
        why,
        chooser: isVaried ? new VariedChooser(style, random, variety) : new ShapedChooser(style, random),
      };
    }
    if (random.chance(PLAIN_SHARE)) {
      const style = anyStyle(random, sizeCap);
      return { why: `${style.shape.values}-shape`, chooser: new ShapedChooser(style, random) };
    }
    const shape: Shape = { ...random.pick(SHAPES), values: "random" };
    return { chooser: new VariedChooser({ sizes: ["any"], shape, sizeCap }, random, variety) };
  }

  return (random, sizeCap) => {
    for (let [attempt, cap] = [0, sizeCap]; attempt < ATTEMPTS; attempt++) {
      const { why, chooser } = anyChooser(random, cap);
      try {
        const input = validInput(description, draw(chooser));
        if (input) return { ...input, why: [why ?? [], chooser.why ?? []].flat().join("-") };
      } catch (error) {
        if (!(error instanceof TooLargeError) || cap === 1) throw error;
        cap = Math.max(1, Math.floor(Math.sqrt(Math.min(cap ?? Infinity, largest))));
      }
    }
    throw new DrawError("what is drawn does not read back as it is described");
  };
}
