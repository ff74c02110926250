// Asks the user to paste cases, and keeps their data.
import { bufferSource, chunksOf, type Content } from "../../core/content.ts";
import { MIB } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import { warn, type Services } from "../../grade/services.ts";
import { allows, linesOfInput } from "../../input/parse.ts";
import type { Problem } from "../../problem/problem.ts";
import { needsAnswer } from "../../problem/rules.ts";
import type { OfferedCase } from "./gather-cases.ts";
import { labelledAnswer, labelledSamples, splitSample, type PasteContext, type Pasted } from "./pasted.ts";

export interface PasteOptions {
  /** Gives what the user pastes next. It is called once the problem is known to load. */
  readonly paste: (what: string) => Promise<Buffer>;
  /** Whether that can be asked for more than once. */
  readonly isDialogue: boolean;
  /** With "-", the answer is pasted. */
  readonly answerFile?: string;
}

const MOST_SAMPLE_BYTES = 64 * MIB;

export function isEmpty({ store }: Services, content: Content): boolean {
  for (const chunk of chunksOf(store.open(content))) if (/\S/.test(chunk.toString("latin1"))) return false;
  return true;
}

function putPasted({ store }: Services, text: Buffer | string): Content {
  return store.putCleanText(bufferSource(Buffer.from(text)), "stdin");
}

function sampleText({ store }: Services, pasted: Content): string {
  return pasted.size <= MOST_SAMPLE_BYTES ? store.text(pasted) : "";
}

/** Where an answer ends is a guess, unless a heading follows it. */
function warnOfGuesses(
  services: Services,
  { signature }: Problem,
  samples: readonly Omit<Pasted, "input">[],
): void {
  if (signature) return;
  const leftOut = samples.find((each) => each.leftOut)?.leftOut;
  if (leftOut)
    warn(
      services,
      `The lines from ${quote(leftOut)} on were taken for the statement's own words. If they belong to the answer, add them to the .ans file.`,
    );
  if (samples.some(({ answer }) => answer?.includes("\n\n")))
    warn(
      services,
      "A pasted answer holds an empty line. If the statement's own words follow that, delete them from the .ans file.",
    );
}

export function pastedAnswer(services: Services, problem: Problem, bytes: Buffer): Content {
  const whole = putPasted(services, bytes);
  const labelled = labelledAnswer(sampleText(services, whole));
  if (labelled?.answer === undefined) return whole;
  warnOfGuesses(services, problem, [labelled]);
  return putPasted(services, labelled.answer);
}

/** A paste may hold its answer. Otherwise a user is asked for that, if nothing else can give it. */
export async function pastedCases(
  services: Services,
  problem: Problem,
  { paste, isDialogue, answerFile }: PasteOptions,
): Promise<Pick<OfferedCase, "input" | "answer">[]> {
  const asksForAnswer =
    answerFile === "-" ||
    (answerFile === undefined && isDialogue && !problem.reference && needsAnswer(problem.checking));
  const advice = problem.reference && !answerFile ? " (to paste its answer too, use --answer -)" : "";
  const whole = putPasted(services, await paste(`the input${advice}`));
  const text = sampleText(services, whole);
  const description = problem.signature ? undefined : problem.input;
  const clues: PasteContext = {
    isFunction: problem.signature !== undefined,
    isInput: (given) => description !== undefined && allows(description, Buffer.from(given)),
    linesOfInput: (given) => description && linesOfInput(description, given),
  };
  const labelled = labelledSamples(text, clues);
  const lone = labelled?.length === 1 && labelled[0].answer === undefined ? labelled[0].input : undefined;
  const samples =
    (lone === undefined && (answerFile ?? "-") === "-" ? labelled : undefined) ??
    (asksForAnswer && !isDialogue ? [splitSample(lone ?? text)] : undefined);
  if (samples) {
    warnOfGuesses(services, problem, samples);
    return samples.map(({ input, answer }) => ({
      input: putPasted(services, input),
      answer: answer === undefined ? undefined : putPasted(services, answer),
    }));
  }
  const input = lone === undefined ? whole : putPasted(services, lone);
  const answer =
    asksForAnswer && !isEmpty(services, input)
      ? pastedAnswer(services, problem, await paste("its answer"))
      : undefined;
  return [{ input, answer: answer && !isEmpty(services, answer) ? answer : undefined }];
}
