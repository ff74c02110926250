// Samples as they are copied from a statement: an input, and then its answer.
import { UsageError } from "../../core/errors.ts";
import { headingOf, isButton, mentionsInput, type Heading } from "../../input/headings.ts";
import { dataOf, isBlank, oneValue, withoutExplanation, type Lines } from "../../input/pasted-data.ts";

export interface Pasted {
  readonly input: string;
  readonly answer?: string;
  /** The first of the lines after the answer that were taken for the statement's own words. */
  readonly leftOut?: string;
}

/** What the problem can tell of a paste. */
export interface PasteContext {
  readonly isFunction: boolean;
  /** Whether the text is known to be a valid input. */
  readonly isInput: (text: string) => boolean;
  /** How many of the text's lines are an input, where only one such number fits. */
  readonly linesOfInput: (text: string) => number | undefined;
}

/** A heading, and the lines up to the next. */
interface Block {
  readonly heading: Heading;
  readonly lines: string[];
}

interface SampleBlocks {
  readonly input: Block;
  output?: Block;
}

const asText = (lines: Lines): string => `${lines.join("\n").trimEnd()}\n`;
const hasData = (lines: Lines): boolean => !lines.every(isBlank);

/** A copy of a formula has a subscript on a line of its own, and then a line with only a space of no width. */
const SUBSCRIPT = / \n(.+)\n\u200b\n/g;

/** Pages hold no-break spaces and spaces of no width where the data has a plain one, or none. */
function linesOf(text: string): string[] {
  return text
    .replaceAll("\u00a0", " ")
    .replace(SUBSCRIPT, "_$1")
    .replaceAll("\u200b", "")
    .split("\n")
    .flatMap((line) => {
      // Kattis has its two headings in one row of a table.
      const cells = line.includes("\t") ? line.split("\t", 3) : [];
      return cells.length === 2 && cells.every((cell) => headingOf(cell)?.rest === "") ? cells : line;
    });
}

function firstFilled(lines: Lines, from = 0): number {
  let at = from;
  while (at < lines.length && isBlank(lines[at])) at++;
  return at;
}

/** Whether the first line from there on is a button's label, with data after it. */
function startsWithButton(lines: Lines, from = 0): boolean {
  const at = firstFilled(lines, from);
  const next = lines.at(firstFilled(lines, at + 1));
  return isButton(lines[at]) && next !== undefined && !headingOf(next);
}

/** Whether a heading that is no input's and no output's ends an answer, which may itself hold such a word. */
function endsAnswer({ kind, rest }: Heading, answer: Lines, nextLine: string | undefined): boolean {
  const next = headingOf(nextLine ?? "");
  if (kind === "title") return rest === "" && (next?.kind === "input" || nextLine === undefined);
  const isAll = answer.findLast((line) => !isBlank(line)) === undefined && (rest || next || !nextLine);
  return kind === "other" && !isAll;
}

/** A real input may hold the headings' words, or start with one. A site that has it in lower case has a button too. */
function mayBeData(before: Lines, { isLowerCase, saysSample }: Heading): boolean {
  const filled = before.filter((line) => !isBlank(line));
  return filled.length > 0
    ? filled.some((line) => headingOf(line)?.kind !== "title")
    : isLowerCase && !saysSample;
}

/** With `onlyMarked`, a bare "Input" is data, or a section of the statement. */
function samplesIn(lines: Lines, onlyMarked: boolean, isFunction: boolean): SampleBlocks[] {
  const samples: SampleBlocks[] = [];
  let open: Block | undefined;
  for (const [at, line] of lines.entries()) {
    const heading = headingOf(line);
    if (!heading) {
      open?.lines.push(line);
      continue;
    }
    const { kind, saysSample, isNumbered, isLowerCase, rest } = heading;
    const sample = samples.at(-1);
    const block = { heading, lines: rest ? [rest] : [] };
    const hasButton = heading.hasButton || (!rest && startsWithButton(lines, at + 1));
    const first = (samples[0]?.input ?? block).heading;
    const isMarked = saysSample || hasButton || (isNumbered && first.isNumbered && !first.saysSample);
    const isAlike = (isMarked || !onlyMarked) && isLowerCase === first.isLowerCase;
    const isAnswer =
      kind === "expected" ? isFunction || sample?.output : kind === "output" && isAlike && !sample?.output;
    if (kind === "input" && isAlike) {
      if (!sample && !hasButton && !isFunction && mayBeData(lines.slice(0, at), heading)) return [];
      samples.push({ input: (open = block) });
    } else if (sample && isAnswer) sample.output = open = block;
    else if (isFunction) open = undefined;
    else if (
      open &&
      open === sample?.output &&
      endsAnswer(heading, open.lines, lines[firstFilled(lines, at + 1)])
    )
      open = undefined;
    else open?.lines.push(line);
  }
  return samples;
}

/** A line that says Copy is a button only if both blocks start with one, and it is not all that they hold. */
function withoutButtons(blocks: readonly Block[]): Lines[] {
  const { hasButton, saysSample } = blocks[0].heading;
  const all = blocks.map(({ lines }) => lines);
  const rests = all.map((lines) => lines.slice(firstFilled(lines) + 1));
  // Only AtCoder has a second button, under the one in its heading. There, one of the two may be empty.
  const mayHaveOne = !hasButton || saysSample;
  const leavesData = hasButton ? rests.some(hasData) : rests.every(hasData);
  const haveOne = all.every((lines) => isButton(lines[firstFilled(lines)]));
  return mayHaveOne && haveOne && leavesData ? rests : all;
}

function answerIn({ heading, lines: whole }: Block, lines: Lines): Omit<Pasted, "input"> {
  const data = dataOf(lines);
  // Pages that call it a sample's output may explain it under no heading.
  const kept = heading.saysSample ? withoutExplanation(data, heading.hasButton || lines !== whole) : data;
  return { answer: asText(kept), leftOut: data.slice(kept.length).find((line) => !isBlank(line)) };
}

function pastedFrom({ input, output }: SampleBlocks, clues: PasteContext): Pasted {
  if (!output) return { input: asText(dataOf(withoutButtons([input])[0])) };
  if (!hasData(input.lines)) return splitColumns(dataOf(output.lines), clues);
  const [given, expected] = withoutButtons([input, output]);
  const answer = clues.isFunction
    ? { answer: asText(oneValue(dataOf(expected))) }
    : answerIn(output, expected);
  return { input: asText(dataOf(given)), ...answer };
}

const isSurelyHeading = ({ heading, lines }: Block): boolean =>
  heading.saysSample || heading.hasButton || startsWithButton(lines);

/** Gives undefined unless the text has the headings of samples. */
export function labelledSamples(text: string, clues: PasteContext): Pasted[] | undefined {
  if (!mentionsInput(text) || clues.isInput(text)) return undefined;
  const lines = linesOf(text);
  const [marked, all] = [true, false].map((onlyMarked) => samplesIn(lines, onlyMarked, clues.isFunction));
  const isWhole = ({ input, output }: SampleBlocks): boolean =>
    output !== undefined && (hasData(input.lines) || hasData(output.lines));
  const isSure = (sample: SampleBlocks): boolean =>
    isWhole(sample) || (hasData(sample.input.lines) && (clues.isFunction || isSurelyHeading(sample.input)));
  const samples = [isWhole, isSure]
    .flatMap((fits) => [marked, all].filter((each) => each.length > 0 && each.every(fits)))
    .at(0);
  return samples?.map((sample) => pastedFrom(sample, clues));
}

/** An answer that is pasted by itself. It is undefined unless it starts with a heading. */
export function labelledAnswer(text: string): Omit<Pasted, "input"> | undefined {
  const lines = linesOf(text);
  const at = firstFilled(lines);
  const heading = headingOf(lines[at] ?? "");
  const end = lines.findIndex((line, index) => index > at + 1 && headingOf(line)?.kind === "other");
  const rest = lines.slice(at + 1, end < 0 ? undefined : end);
  const block = heading?.kind === "output" && { heading, lines: [heading.rest, ...rest] };
  return block && isSurelyHeading(block) ? answerIn(block, withoutButtons([block])[0]) : undefined;
}

const RULE = /^-{3}[ \t]*\n/m;

/** Splits a text that is known to hold both an input and an answer. */
export function splitSample(text: string): Pasted {
  const parts = [RULE, /(?<=\n)\n+/, /^Returns:/m]
    .map((border) => asText([text]).split(border))
    .find(({ length }) => length > 1);
  if (parts?.length === 2) return { input: asText([parts[0]]), answer: asText([parts[1]]) };
  throw new UsageError(
    "It is not clear where the input ends and its answer starts, so nothing was stored.\nPut one line of --- between them, or give them as files.",
  );
}

/** An input and an answer that stood side by side. A copy may have nothing between them. */
function splitColumns(lines: Lines, { linesOfInput }: PasteContext): Pasted {
  const text = asText(lines.map((line) => (isBlank(line) ? "" : line)));
  const isPair = lines.filter((line) => !isBlank(line)).length === 2;
  const count = RULE.test(text) ? undefined : (linesOfInput(text) ?? (isPair ? 1 : undefined));
  return count
    ? { input: asText(lines.slice(0, count)), answer: asText(dataOf(lines.slice(count))) }
    : splitSample(text);
}
