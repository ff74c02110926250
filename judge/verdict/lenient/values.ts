// An answer that is only numbers, or yes and no. The output must give just those values, in order.
import { formatCount, formatNumber } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import { isInDoubt } from "./doubt.ts";
import { valuesOn, type Value } from "./find-values.ts";
import { linesOf, type Piece } from "./pieces.ts";
import type { Mismatch, Task } from "./task.ts";
import {
  endsLabel,
  isBullet,
  isLeaving,
  oneOf,
  isPromptSign,
  isTitle,
  isTruth,
  startsRequest,
} from "./wording.ts";

interface Reading {
  readonly task: Task;
  /** The first request is on this line. */
  readonly requestLine: number;
}

/** It leaves out all the values of one sort that are likely no part of the answer. */
type Sieve = (values: Value[], reading: Reading) => Value[];

/** These are "(1-100):", "(yes/no)?" and "Enter n (at most 9)". */
const REMARK =
  /\((?:[^()\n]{0,80}\)(?= {0,2}[:?：])|(?<=\b(?:enter|input|type)\b[^():=?\n]{0,80}\()[^()\n]{0,80}\))/gi;
/** This is "yes or no" in a prompt. */
const EITHER = String.raw`\b(?:yes|true) ?(?:/|or) ?(?:no|false)\b`;
const CHOICE = new RegExp(
  String.raw`\b(enter|input|type|say|prints?|answer|with) ${EITHER}|[([]${EITHER}|${EITHER}(?= ?[:?])`,
  "gi",
);

const isGoingOn = oneOf("? ？ > >> >>> again another continue exit quit");
const isNumber = ({ piece }: Value): boolean => piece.kind === "number";

/** In "Yes, 9 is 3 times 3", the numbers only give the reason. */
const withoutReasons: Sieve = (values, { task }) => {
  if (!task.answer.every(isTruth)) return values;
  const lines = new Set(values.filter((value) => !isNumber(value)).map(({ piece }) => piece.line));
  const isReason = ({ piece, isAmongWords }: Value): boolean =>
    isAmongWords && (lines.has(piece.line) || task.given().has(piece));
  return values.filter((value) => !(isNumber(value) && isReason(value)));
};

const ITEM = /^(num(ber|ero)?|número|element|value|item)$/;

/** These are the 1 and the 2 of "Enter number 1 Enter number 2", of "Mark 1 > Mark 2 >", and of a numbered list. */
function withoutCounters(values: Value[]): Value[] {
  const counters = new Set<Value>();
  let due: number | undefined;
  for (const value of values) {
    const { label, next } = value;
    const number = Number(value.text);
    const isPrompt = label !== "" && (value.isInRequest || isPromptSign(next) || ITEM.test(label));
    const mayCount = value.isStated ? isBullet(next) && (label === "" || due !== undefined) : isPrompt;
    if (!mayCount || (due === undefined ? number !== 0 && number !== 1 : number !== due)) continue;
    counters.add(value);
    due = number + 1;
  }
  const rest = values.filter((value) => !counters.has(value));
  // In "Value 1 Value 2 Value 5", all three are values.
  const labels = new Set([...counters].flatMap(({ label, isStated }) => (isStated ? [] : label)));
  const isList = rest.some(({ label, isInRequest }) => !isInRequest && labels.has(label));
  return counters.size > 1 && !isList ? rest : values;
}

const withoutBanner: Sieve = (values, { requestLine }) => {
  const isBanner = ({ piece, isAmongWords, label }: Value): boolean =>
    piece.line < requestLine && isAmongWords && (label === "" || label !== values.at(-1)!.label);
  return values.filter((value) => !(isNumber(value) && isBanner(value)));
};

/** This is the 2 of "Adds 2 numbers" on a line above the answer, or of a request before the answer's label. */
const withoutHeadings: Sieve = (values) => {
  const start = values.findIndex(({ isStated }) => isStated);
  if (start < 0) return values;
  const { piece, label } = values[start];
  const isHeading = (value: Value): boolean =>
    (value.isInRequest && label !== "") ||
    (value.piece.line < piece.line && (value.next?.kind === "word" || isTitle(value.label)));
  return values.filter((value, at) => at >= start || !isNumber(value) || !isHeading(value));
};

const withoutOperands: Sieve = (values, { task }) =>
  values.filter(({ piece, isSubject, isAside }) => !((isSubject || isAside) && task.given().has(piece)));

/** This is all of the input, as in "a = 2, b = 3, sum = 5", or the 7 of "7 occurs 3 times". */
const withoutEcho: Sieve = (values, { task }) => {
  const echo = values.slice(0, -task.answer.length);
  const first = values[echo.length];
  if (first.label === "" || echo.some(({ label }) => label === first.label)) return values;
  const [{ piece, isFirst, isStated }] = echo;
  // In "4 is the sum of your 2 numbers", the 4 is what is claimed.
  const isRemark = piece.line === first.piece.line && !first.isStated && !first.label.startsWith("the ");
  const isTopic = echo.length === 1 && isRemark && (isFirst || !isStated);
  const given = task.given();
  const isEcho = given.isRepeatedBy(echo.map((value) => value.piece)) || (isTopic && given.has(piece));
  return isEcho ? values.slice(echo.length) : values;
};

/** This makes one number of 1,234. */
const withThousandsJoined: Sieve = (values) => {
  const joined: Value[] = [];
  for (const value of values) {
    const last = joined.at(-1);
    const isGroup = last?.next?.text === "," && !value.piece.isSpaced && value.label === "";
    if (isGroup && /^\d{3}(\.|$)/.test(value.text) && /^-?[1-9]\d{0,2}(,\d{3}){0,9}$/.test(last.text))
      joined[joined.length - 1] = { ...last, text: `${last.text},${value.text}`, next: value.next };
    else joined.push(value);
  }
  return joined;
};

/** They are used in turn, for as long as there are too many values. None of them knows the answer's own. */
const SIEVES = [
  withoutReasons,
  withoutBanner,
  withoutHeadings,
  withoutOperands,
  withThousandsJoined,
  withoutEcho,
];

/** Whether it is no value even where there is no other, as in a banner "Task 2" or a heading "Factors of 7". */
function isInHeading({ piece, label, isStated }: Value, { task, requestLine }: Reading): boolean {
  if (isStated) return false;
  return (
    piece.line < requestLine ||
    (/(^| )of$/.test(label) && !/\b(an?|total)\b/.test(label) && task.given().has(piece))
  );
}

function read(task: Task, output: string): Value[] {
  let values: Value[] = [];
  let above: Piece[] = [];
  let [requestLine, endsInLabel] = [0, false];
  for (const line of linesOf(output.replace(REMARK, " ").replace(CHOICE, "$1 "), task.mostPieces)) {
    const asks = line.some((_, at) => startsRequest(line, at));
    if (requestLine === 0 && asks && !line.some(isLeaving)) requestLine = line[0].line;
    endsInLabel = !asks && !line.some(isGoingOn) && endsLabel(line, line.length - 1);
    const found = [...valuesOn(line, above)];
    const isBefore =
      line.some(({ text }) => text === "Before") &&
      task.given().isRepeatedBy(found.map(({ piece }) => piece));
    if (!isBefore) for (const value of found) values.push(value);
    above = line;
  }
  // It showed a heading or the input, and then had nothing to put after its label.
  if (endsInLabel && values.every(({ piece, isStated }) => !isStated || task.given().has(piece))) return [];
  const reading = { task, requestLine };
  values = withoutCounters(values).filter((value) => !isInHeading(value, reading));
  for (const sieve of SIEVES) if (values.length > task.answer.length) values = sieve(values, reading);
  return values;
}

function listed(values: readonly { readonly text: string }[]): string {
  return quote(
    values
      .slice(0, 40)
      .map(({ text }) => text)
      .join(" "),
  );
}

export function valuesMismatch(task: Task, output: string): Mismatch | undefined {
  const { answer } = task;
  const values = read(task, output);
  const isRight = (wanted: Piece, { text, piece }: Value): boolean =>
    wanted.kind === "number"
      ? task.isSameNumber(wanted.text, text.replaceAll(",", ""), piece.line)
      : wanted.lower === text.toLowerCase();
  const at = answer.findIndex((wanted, index) => index >= values.length || !isRight(wanted, values[index]));
  if (at < 0 && values.length === answer.length) {
    const unsure = values.findIndex((_, index) => isInDoubt(values, index, task.given));
    if (unsure < 0) return undefined;
    const { line, text } = values[unsure].piece;
    const message = `line ${formatNumber(line)}: ${quote(text)} may be part of a prompt or a heading; print a result after a colon, or alone`;
    return { message, expectedLine: answer[unsure].line, actualLine: line };
  }
  const [expected, actual] = [answer.at(at)!, values[at < 0 ? answer.length : at] ?? values.at(-1)];
  const lines = { expectedLine: expected.line, actualLine: actual?.piece.line ?? 1 };
  if (values.length === answer.length) {
    const message = `line ${formatNumber(lines.actualLine)}: expected ${quote(expected.text)}, got ${quote(actual.text)}`;
    return { ...lines, message };
  }
  const found = values.length === 0 ? "none" : `${formatNumber(values.length)}: ${listed(values)}`;
  const message = `expected ${formatCount(answer.length, "value")}, ${listed(answer)}; apart from prompts and labels, found ${found}`;
  return { ...lines, message };
}
