// What a package's statement shows of its samples, where that is not what is judged.
import { cleanBytes } from "../core/clean-text.ts";
import { sortNaturally } from "../core/names.ts";
import { isSample } from "../grade/test-case.ts";
import { readBytes } from "../store/files.ts";
import type { Draft, FileBody } from "./draft.ts";

/** The folder beside problem.yaml whose files take the place of a sample in the statement. */
export const SHOWN_SAMPLES = "samples";

/** Each text is the absolute path of its file. */
export interface JudgedSample {
  /** What reports call it. */
  readonly name: string;
  readonly input?: string;
  readonly answer?: string;
}

export interface ShownSample {
  readonly judged?: JudgedSample;
  readonly input?: FileBody;
  readonly output?: FileBody;
  readonly interaction?: FileBody;
}

function textOf(body: FileBody): Buffer {
  return typeof body === "string" ? cleanBytes(readBytes(body), body) : cleanBytes(body, "a sample");
}

function isSame(shown: FileBody | undefined, judged: string | undefined): boolean {
  if (shown === undefined) return true;
  return judged !== undefined && textOf(shown).equals(textOf(judged));
}

/**
 * `samples` are in the order of the package's statement, whose text may refer to them by number. With `isDialogue`,
 * what is shown is no input and answer, even where it has their text.
 */
export function keepShownSamples(draft: Draft, samples: readonly ShownSample[], isDialogue = false): void {
  const names = samples.flatMap(({ judged }) => (judged && isSample(judged) ? judged.name : []));
  const ownOrder = ["sample/", "cases/"].flatMap((start) =>
    sortNaturally(names.filter((name) => name.startsWith(start))),
  );
  for (const [at, { judged, input, output, interaction }] of samples.entries()) {
    const keep = (ending: string, body: FileBody | undefined): void =>
      draft.add("problems", `${SHOWN_SAMPLES}/${at + 1}.${ending}`, textOf(body ?? Buffer.alloc(0)));
    const isInPlace = judged !== undefined && judged.name === ownOrder[at];
    if (interaction !== undefined) keep("interaction", interaction);
    else if (
      (isDialogue && input !== undefined) ||
      !isInPlace ||
      !isSame(input, judged.input) ||
      !isSame(output, judged.answer)
    ) {
      keep("in", input ?? judged?.input);
      keep("out", output ?? judged?.answer);
    }
  }
}
