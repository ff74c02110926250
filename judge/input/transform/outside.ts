// An input just outside a description is drawn from a copy in which one rule is changed. So all else stays consistent:
// a size above its bound comes with that many elements.
import { thinOut } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { ValueError } from "../../core/schema.ts";
import type { Signature } from "../../core/signature.ts";
import { describeArguments } from "../arguments/index.ts";
import { ShapedChooser } from "../choose/shaped.ts";
import type { Style } from "../choose/style.ts";
import { describeInput } from "../describe.ts";
import { drawer } from "../draw.ts";
import { loosenings, type WrittenItem } from "../kinds/index.ts";
import { DrawError } from "../model/dead-ends.ts";
import type { Description } from "../model/description.ts";
import { printInput } from "../model/print.ts";
import { InvalidInput } from "../model/reader.ts";
import { SHAPES } from "../model/shapes.ts";
import { checkInput } from "../parse.ts";

export interface OutsideInput {
  readonly text: string;
  /** The description refuses it in these words. */
  readonly reason: string;
}

export interface BrokenRule {
  /** It reads like "N above 100". */
  readonly rule: string;
  /** It is about how many tokens and lines there are, which merely reading an input checks. */
  readonly isOfFormat: boolean;
  /** There is at least one, and the shortest is first. */
  readonly inputs: readonly OutsideInput[];
}

const MOST_INPUTS = 4;
const MOST_CHARACTERS = 5_000_000;
const SMALL_CHARACTERS = 50_000;

/** Only the first shape gives graphs that are not built round a tree, so it comes more often. */
const DRAWN_SHAPES = [...SHAPES, ...SHAPES.map(() => SHAPES[0])];
const SMALL_STYLES = [2, 3, 4, 6].flatMap((sizeCap) =>
  DRAWN_SHAPES.map((shape, at): Style => ({ sizes: [at % 3 === 2 ? "any" : "most"], shape, sizeCap })),
);
const LARGE_STYLES = [SHAPES[0], SHAPES[1]].map((shape): Style => ({ sizes: ["most"], shape }));

const FORMAT_CHANGES: Readonly<Record<string, (text: string) => string>> = {
  "the last token missing": (text) => text.replace(/ ?(?<!\S)\S+\n$/, "\n"),
  "the last line missing": (text) => text.replace(/(?<![^\n])[^\n]*\n$/, ""),
  "a token too many": (text) => `${text.slice(0, -1)} 1\n`,
  "a line too many": (text) => `${text}1\n`,
};

function drawTexts(describe: () => Description, styles: readonly Style[], seed: number): string[] {
  const texts = new Set<string>();
  try {
    const draw = drawer(describe(), MOST_CHARACTERS);
    for (const [index, style] of styles.entries()) {
      const text = printInput(draw(new ShapedChooser(style, new Random(seed, index))));
      texts.add(text);
      if (text.length > SMALL_CHARACTERS) break;
    }
  } catch (error) {
    // Some rules cannot be broken alone: no K lies in 1..N once N is 0.
    if (!(error instanceof DrawError || error instanceof ValueError)) throw error;
  }
  return [...texts];
}

function refused(description: Description, texts: readonly string[], sign = /^/): OutsideInput[] {
  const inputs = texts.flatMap((text) => {
    try {
      checkInput(description, Buffer.from(text));
      return [];
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      return sign.test(error.message) ? [{ text, reason: error.message }] : [];
    }
  });
  return thinOut(
    inputs.toSorted((a, b) => a.text.length - b.text.length),
    MOST_INPUTS,
  );
}

/** A rule is left out unless it can be broken alone, in an input of moderate size. */
export function brokenRules(
  written: readonly WrittenItem[],
  seed: number,
  signature?: Signature,
): BrokenRule[] {
  const describe = (items: readonly WrittenItem[]): Description =>
    signature ? describeArguments(items, signature) : describeInput(items);
  const description = describe(written);
  const loosened = loosenings(written).map(({ rule, isOfFormat = false, needsLarge, sign, changed }) => {
    const texts = drawTexts(() => describe(changed), needsLarge ? LARGE_STYLES : SMALL_STYLES, seed);
    return { rule, isOfFormat, inputs: refused(description, texts, sign) };
  });
  const valid = drawTexts(() => description, SMALL_STYLES, seed);
  const edited = Object.entries(signature ? {} : FORMAT_CHANGES).map(([rule, change]) => ({
    rule,
    isOfFormat: true,
    inputs: refused(description, valid.map(change)),
  }));
  return [...loosened, ...edited].filter(({ inputs }) => inputs.length > 0);
}
