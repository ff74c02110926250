// The lenient comparison: prompts and labels around the answer do not count. docs/teaching/lenient.md has the rule.
import { bufferSource, type ByteSource } from "../../core/content.ts";
import {
  compareOutputs,
  type Comparison,
  type Difference,
  type OnTolerated,
  type OutputPosition,
} from "../compare.ts";
import { NEWLINE } from "../cursor.ts";
import { isWrittenAsInteger, withinTolerance } from "../tolerance.ts";
import { clausesOf } from "./clauses.ts";
import { Given, linesOf, plainNumber, TooLong, type Piece } from "./pieces.ts";
import type { Mismatch, Task } from "./task.ts";
import { textMismatch } from "./text.ts";
import { valuesMismatch } from "./values.ts";
import { isLeaving, isTruth } from "./wording.ts";

export interface Texts {
  readonly input: ByteSource;
  readonly answer: ByteSource;
  readonly output: ByteSource;
}

/** A value takes at least two bytes, so this leaves room for a prompt of a dozen words for each. */
const PIECES_PER_BYTE = 8;
const SPARE_PIECES = 100_000;

/** The reference may have prompts too. Its labels stay, since "Profit: 5" is not "Loss: 5". */
const OWN_PROMPT = /\b(?:Please enter|Enter) [^:\n]{0,80}:/g;

/** These colour a text, or clear the screen. */
// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;

const bytesOf = (source: ByteSource): Buffer => source.read(0, source.size);

const piecesOf = (text: string): Piece[] => [...linesOf(text)].flat();

function taskOf(
  { input, answer }: Texts,
  { ignoreCase, tolerance }: Comparison,
  onTolerated?: OnTolerated,
): Task {
  let given: Given | undefined;
  const whole = bytesOf(answer).toString();
  const mayBeData = (): boolean => /enter/i.test(bytesOf(input).toString());
  const bare = whole.replace(OWN_PROMPT, "");
  return {
    answer: piecesOf(bare === whole || mayBeData() ? whole : bare),
    given: () => (given ??= new Given(bytesOf(input).toString())),
    ignoreCase,
    mostPieces: SPARE_PIECES + PIECES_PER_BYTE * (input.size + answer.size),
    isSameNumber(expected, actual, line) {
      if (expected === actual) return true;
      if (tolerance?.integers === "exact" && isWrittenAsInteger(expected)) return false;
      if (plainNumber(expected) === plainNumber(actual)) return true;
      const isNear = tolerance !== undefined && withinTolerance(expected, plainNumber(actual), tolerance);
      if (isNear) onTolerated?.(expected, actual, line);
      return isNear;
    },
  };
}

function mismatchOf(task: Task, output: string): Mismatch | undefined {
  // A yes that comes from the input is a word like any other.
  const isValue = (piece: Piece): boolean =>
    piece.isSpaced && (piece.kind === "number" || (isTruth(piece) && !task.given().has(piece)));
  try {
    return (task.answer.length > 0 && task.answer.every(isValue) ? valuesMismatch : textMismatch)(
      task,
      output,
    );
  } catch (error) {
    if (!(error instanceof TooLong)) throw error;
    return {
      message: "far more was printed than the answer, with its prompts and labels",
      expectedLine: 1,
      actualLine: 1,
    };
  }
}

function startOf(source: ByteSource, line: number): OutputPosition {
  const bytes = bytesOf(source);
  let offset = 0;
  for (let passed = 1; passed < line; passed++) offset = bytes.indexOf(NEWLINE, offset) + 1;
  return { offset, line, token: "" };
}

/** Says why the output is wrong, unless it is right. Whatever the comparison of tokens passes is right. */
export function lenientDifference(
  texts: Texts,
  comparison: Comparison,
  onTolerated?: OnTolerated,
): { readonly message: string; readonly difference: Difference } | undefined {
  const { answer, output } = texts;
  const byTokens = { ...comparison, mode: "tokens" } as const;
  if (!compareOutputs(answer, output, byTokens))
    return void compareOutputs(answer, output, byTokens, onTolerated);
  const printed = bytesOf(output);
  const mismatch = mismatchOf(
    taskOf(texts, comparison, onTolerated),
    printed.toString().replace(TERMINAL_CODE, ""),
  );
  if (!mismatch) return undefined;
  const [expected, actual] = [
    startOf(answer, mismatch.expectedLine),
    startOf(bufferSource(printed), mismatch.actualLine),
  ];
  return { message: mismatch.message, difference: { kind: "token", expected, actual, furtherLines: 0 } };
}

const LAST_CHARACTERS = 1000;

/** Whether an output is right, though the program then waited for input. The 2 of a last "Enter number 2" is no value. */
export function isRightBeforePause(texts: Texts, comparison: Comparison): boolean {
  const printed = bytesOf(texts.output).toString();
  const ending = printed.slice(-LAST_CHARACTERS);
  // A program that has printed nothing may only be waiting for more of the input.
  if (!piecesOf(ending).some(isLeaving) && bytesOf(texts.answer).toString().trim() === "") return false;
  const last = [...clausesOf(piecesOf(ending.split("\n").at(-1)!))].at(-1)!;
  const rest = last.isRequest ? printed.slice(0, printed.lastIndexOf(last.pieces[0].text)) : printed;
  return !lenientDifference({ ...texts, output: bufferSource(Buffer.from(rest)) }, comparison);
}
