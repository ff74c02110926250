// Limits break at the bounds. A hunt with no answers to compare looks for little else, so it goes there early.
import { Random } from "../core/random.ts";
import { hardStyles } from "../input/choose/hard-styles.ts";
import { ShapedChooser } from "../input/choose/shaped.ts";
import type { NamedStyle } from "../input/choose/style.ts";
import { textDrawer, type Draw } from "../input/draw.ts";
import { DrawError, TooLargeError } from "../input/model/dead-ends.ts";
import type { Description } from "../input/model/description.ts";
import type { TrialCost } from "./lanes/lane.ts";

/** The batches before this one hold the smallest inputs, whose failures are the quickest to shrink. */
const FIRST_BATCH = 4;
const PERIOD = { call: 5, fork: 3, process: 2 };

export class ExtremeSource {
  readonly #styles: readonly NamedStyle[];
  readonly #draw: Draw<string>;
  readonly #seed: number;

  constructor(description: Description, seed: number, most = Infinity) {
    this.#styles = hardStyles(description).slice(0, most);
    this.#draw = textDrawer(description);
    this.#seed = seed;
  }

  /** It gives those that join the batch of this number. */
  texts(batch: number, cost: TrialCost): string[] {
    const turn = (batch - FIRST_BATCH) / PERIOD[cost];
    if (!(turn in this.#styles)) return [];
    try {
      return [this.#draw(new ShapedChooser(this.#styles[turn].style, new Random(this.#seed, batch)))];
    } catch (error) {
      if (error instanceof DrawError || error instanceof TooLargeError) return [];
      throw error;
    }
  }
}
