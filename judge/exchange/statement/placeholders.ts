// A statement takes its bounds from problem.yaml. All but the placeholders stays as it is, byte for byte.
import { memoised } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { lineFinder } from "../../core/lines.ts";
import { nearestName, suggestName } from "../../core/names.ts";
import { constraintsOf, type Constraints } from "../../input/constraints.ts";
import type { Problem } from "../../problem/problem.ts";
import { constraintsList, subtasksTable } from "./placeholders/blocks.ts";
import { boundCalled, writeBound } from "./placeholders/bound.ts";
import { findBraces, type Found } from "./placeholders/find.ts";

export interface StatementSource {
  readonly text: string;
  readonly file: string;
  readonly kind: "md" | "tex";
  readonly language: string;
}

/** To find its placeholders takes only the text and its kind. */
export type StatementText = Pick<StatementSource, "text" | "kind"> & Partial<StatementSource>;

export interface Filled {
  readonly text: string;
  /** It gives the line of the file that a line of `text` came from. */
  readonly sourceLine: (line: number) => number;
}

/** Whoever prints or exports the statement places the samples. */
const OF_SAMPLES = ["samples", "nextsample", "remainingsamples"];
const BLOCKS = ["constraints", "subtasks"];
const OFFERED = [...BLOCKS, "samples"];
/** So much of the text on either side decides how a bound is written. */
const NEARBY = 200;

/** Outside Markdown's text, braces are taken for a placeholder only where they can hardly be anything else. */
function isPlaceholder(
  { name, setting, isClosed, start }: Found,
  { text, kind }: StatementText,
  names: () => readonly string[],
): boolean {
  const [, own, end] = /^([\p{L}\p{N}_.]+)\.(\p{L}+)$/u.exec(name) ?? [];
  const isBound = own !== undefined && /^(min|max)$/i.test(end);
  if (!isClosed) return setting === "text" && kind === "md" && (isBound || OFFERED.includes(name));
  if (setting === "text" && kind === "md") return true;
  if (isBound || (own !== undefined && /^m[a-z]{1,6}$/i.test(end) && names().includes(own))) return true;
  const isArgument = /(\\[a-zA-Z]+\*?|[}\]])$/.test(text.slice(Math.max(0, start - NEARBY), start));
  const stem = name.replace(/^m(in|ax)[_ -]?|[_ -]?m(in|ax)$/i, "").toLowerCase();
  const isSlip = stem !== name.toLowerCase() || !(isArgument || /[\^_{]/.test(text[start - 1]));
  if (setting === "formula" && isSlip && names().some((each) => each.toLowerCase() === stem)) return true;
  return (
    setting === "text" &&
    !isArgument &&
    /^[a-z]{7,}$/.test(name) &&
    nearestName(name, [...BLOCKS, ...OF_SAMPLES]) !== undefined
  );
}

/** It gives the placeholders in the order of the text, with those of the samples. `names` are the names of `input`. */
export function placeholdersIn(source: StatementText, names: () => readonly string[] = () => []): Found[] {
  return findBraces(source.text, source.kind).filter((found) => isPlaceholder(found, source, names));
}

/** A list or a table is set off from its neighbours, and stays inside a quotation or a list's entry. */
function asMarkdownBlock(lines: readonly string[], text: string, { start, end }: Found): string | undefined {
  const [lineStart, lineEnd] = [text.lastIndexOf("\n", start) + 1, `${text}\n`.indexOf("\n", end)];
  const margin = text.slice(lineStart, start).replace("\ufeff", "");
  if (/[^\s>]/.test(margin) || text.slice(end, lineEnd).trim() !== "") return undefined;
  const isList = lines[0].startsWith("- ");
  const touches = (line = ""): boolean => /[^\s>]/.test(line) && !(isList && line.startsWith(`${margin}- `));
  const [above, below] = [
    text.slice(0, lineStart).split("\n").at(-2),
    text.slice(lineEnd + 1).split("\n", 1)[0],
  ];
  return [...(touches(above) ? [""] : []), ...lines, ...(touches(below) ? [""] : [])].join(
    (text.includes("\r\n") ? "\r\n" : "\n") + margin,
  );
}

/** `toLatex` turns a list or a table into LaTeX, for a statement in that. */
export function fillPlaceholders(
  source: StatementSource,
  problem: Problem,
  toLatex: (markdown: string) => string,
): Filled {
  const { text, file, kind, language } = source;
  const { writtenInput, signature } = problem;
  const told = memoised(
    (inWords: boolean): Constraints | undefined =>
      writtenInput && constraintsOf(writtenInput, signature, inWords),
  );
  const inWords = /^en\b/.test(language);
  const lineAt = lineFinder(text);

  function fill(found: Found): string {
    const { name, start, end } = found;
    const error = (message: string): UsageError => new UsageError(message, { file, line: lineAt(start) });
    if (!found.isClosed) throw error(`{{${name}} lacks its second closing brace.`);
    if (OF_SAMPLES.includes(name)) return text.slice(start, end);
    const constraints = told(inWords);
    const literal =
      kind === "md" && found.setting === "text" ? "\nFor the braces themselves, write \\{{." : "";
    if (name === "subtasks" && problem.subtasks.length === 0)
      throw error(`{{subtasks}} cannot be filled in, since ${problem.file} has no subtasks.`);
    if (!constraints && name !== "subtasks") {
      if (name !== "constraints" && !name.includes("."))
        throw error(`There is no placeholder {{${name}}}. ${suggestName(name, OFFERED)}${literal}`);
      throw error(
        `{{${name}}} cannot be filled in, since ${problem.file} has no input.\nDescribe the input there, as docs/setting/input.md shows.`,
      );
    }
    if (constraints && !BLOCKS.includes(name)) {
      const bound = boundCalled(name, constraints, OFFERED);
      if (typeof bound === "string") throw error(bound + (name.includes(".") ? "" : literal));
      return writeBound(
        bound,
        found,
        kind,
        text.slice(Math.max(0, start - NEARBY), start),
        text.slice(end, end + NEARBY),
      );
    }
    const lines =
      constraints && name === "constraints"
        ? constraintsList(constraints, problem)
        : subtasksTable(constraints, problem, inWords);
    const block =
      kind === "tex" ? toLatex(`${lines.join("\n")}\n`).trim() : asMarkdownBlock(lines, text, found);
    if (block === undefined) throw error(`{{${name}}} makes several lines. Put it on a line of its own.`);
    return block;
  }

  const parts: string[] = [];
  /** Each has a line of the file, and how many lines its placeholder added. */
  const growths: (readonly [line: number, added: number])[] = [];
  let done = 0;
  for (const found of placeholdersIn(source, () => told(inWords)?.ends.map(({ name }) => name) ?? [])) {
    const filled = fill(found);
    parts.push(text.slice(done, found.start), filled);
    growths.push([lineAt(found.start), filled.split("\n").length - 1]);
    done = found.end;
  }
  return {
    text: parts.join("") + text.slice(done),
    sourceLine: (line) =>
      growths.reduce((sofar, [own, added]) => (sofar <= own ? sofar : Math.max(own, sofar - added)), line),
  };
}
