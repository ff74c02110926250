import { Random } from "../../core/random.ts";
import { largestSize } from "../../input/bounds.ts";
import { hardStyles } from "../../input/choose/hard-styles.ts";
import { ShapedChooser } from "../../input/choose/shaped.ts";
import { drawer } from "../../input/draw.ts";
import { DrawError } from "../../input/model/dead-ends.ts";
import type { Description } from "../../input/model/description.ts";
import type { Constants } from "../../input/model/value.ts";
import { validInput } from "../../input/parse.ts";
import { variedDrawer } from "../../input/varied-inputs.ts";
import type { Candidate } from "../../search/candidate.ts";

/** Drawing a million characters, and each run on them, takes a good part of a second. */
const MOST_CHARACTERS = { hard: 30_000_000, varied: 3_000_000 };
/** A longer input goes without its value, whose traits would take longer to list than the rest of the audit. */
const MOST_SURVEYED_CHARACTERS = 50_000;
const VARIED = 48;
const MIDDLE_SIZE = 1000;

function unlessImpossible<T>(draw: () => T): T | undefined {
  try {
    return draw();
  } catch (error) {
    if (error instanceof DrawError) return undefined;
    throw error;
  }
}

function lightened({ text, why, value }: Candidate): Candidate {
  return { text, why, value: text.length > MOST_SURVEYED_CHARACTERS ? undefined : value };
}

/** The hard shapes, and then varied inputs of a middling and of the full size. */
export function* largeInputs(
  description: Description,
  constants: Constants,
  seed: number,
): Generator<Candidate & { readonly isExtreme: boolean }> {
  const [draw, vary] = [drawer(description), variedDrawer(description, constants)];
  const random = new Random(seed, -1);
  const left = { ...MOST_CHARACTERS };
  for (const { style, why } of hardStyles(description)) {
    const drawn =
      left.hard > 0 &&
      unlessImpossible(() => {
        const input = validInput(description, draw(new ShapedChooser(style, random)));
        return input && lightened({ ...input, why });
      });
    if (drawn) yield { ...drawn, isExtreme: true };
    left.hard -= drawn ? drawn.text.length : 0;
  }
  for (let turn = 0; turn < VARIED && left.varied > 0 && largestSize(description) > 100; turn++) {
    const drawn = unlessImpossible(() =>
      lightened(vary(random, turn < VARIED / 2 ? MIDDLE_SIZE : undefined)),
    );
    if (drawn) yield { ...drawn, isExtreme: false };
    left.varied -= drawn?.text.length ?? 0;
  }
}
