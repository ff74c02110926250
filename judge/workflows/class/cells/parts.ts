// Cuts the cells of a sheet into its exercises.
import { groupBy } from "../../../core/collections.ts";
import { countLines, type Cell } from "./cell.ts";
import { shownSpan } from "./ipython.ts";
import { labelIn, labelOf } from "./labels.ts";
import { neededBy, stepsOf, type Step } from "./needs.ts";
import { linesOf, statementsOf, type Statement } from "./statements.ts";

/** Cuts a cell before each line of its top level that starts anew. */
export function cutCell(cell: Cell, startsAnew: (line: string) => boolean): Cell[] {
  const pieces = [{ ...cell, code: "" }];
  for (const { text } of linesOf(cell.code, cell.ending)) {
    const { code, line } = pieces.at(-1)!;
    if (startsAnew(text) && code)
      pieces.push({ ...cell, code: "", line: line + countLines(code), notes: [] });
    pieces.at(-1)!.code += text;
  }
  return pieces;
}

const COMMENT = /^(?:#(?!\s*(?:include|define|pragma)\b|!)|\/\/|\/\*|"""|''')/;

/** A comment may name an exercise as a heading does. This gives each cell its leading comments, and those of empty cells before it. */
export function withCommentsAsNotes(cells: readonly Cell[]): Cell[] {
  let notes: string[] = [];
  const isLabel = (line: string): boolean => COMMENT.test(line) && labelOf(line)?.isNamed === true;
  return cells
    .flatMap((cell) => (cell.file === undefined ? cutCell(cell, isLabel) : cell))
    .flatMap((cell) => {
      const lines = linesOf(cell.code, cell.ending).filter(({ text }) => text.trim() !== "");
      const start = lines.findIndex(
        ({ text, bare }) => !COMMENT.test(text) || !/^\s*(?:"\s*"\s*)?$/.test(bare),
      );
      const comments = lines
        .slice(0, start < 0 ? undefined : start)
        .map(({ text }) => text.replace(/^(?:[#/*"' ]|\n)+/, ""));
      const own = [...notes, ...cell.notes, ...(comments.length > 0 ? [comments.join("")] : [])];
      notes = start < 0 ? own : [];
      return start < 0 ? [] : { ...cell, notes: own };
    });
}

export interface Part {
  readonly cells: readonly Cell[];
  /** It needs these statements of earlier cells. */
  readonly needed: readonly Statement[];
  readonly own: readonly Statement[];
}

/** Finding what each part needs takes time by the square of this. No sheet of exercises is longer. */
const MOST_STATEMENTS = 2000;

const isFunction = ({ isDefinition, statement }: Step): boolean =>
  isDefinition && !/^\s*(?:import|from)\b|\bsys\.std[\w.]+\s*$|\brequire\(/.test(statement.bare);

/** Gives no parts of what is plainly one program. `showsValues` holds of a notebook. */
export function partsOf(cells: readonly Cell[], showsValues: boolean): Part[] {
  const statements = cells.flatMap(statementsOf);
  if (statements.length > MOST_STATEMENTS) return [];
  const steps = stepsOf(statements);
  const byCell = [...groupBy(steps, ({ statement }) => statement.cell)];
  const labels = byCell.map(([{ notes }]) => labelIn(notes));
  const isNamed = labels.some((label) => label?.isNamed);
  // Where exercises have names, a value that is shown may be the answer of one, though another prints.
  const countsValues = showsValues && (isNamed || !steps.some(({ prints }) => prints));
  const answers = (own: readonly Step[]): boolean =>
    own.some(({ prints }) => prints) ||
    (countsValues && own.length > 0 && shownSpan(own.at(-1)!.statement) !== undefined);
  const reads = (own: readonly Step[]): boolean => own.some((step) => step.reads);
  const readsNothing = !reads(steps);

  const groups: Step[][] = [[]];
  let [start, number]: [number, string?] = [0];
  for (const [at, [, own]] of byCell.entries()) {
    const [group, label] = [groups.at(-1)!, labels[at]];
    const isNew = label?.isNamed === true && label.number !== number;
    const next = (): ReturnType<typeof neededBy> => neededBy(steps.slice(start), steps.slice(0, start));
    const isCut = (): boolean => {
      // Tasks may also be the steps of one program, of which the first only reads.
      if (isNamed) return isNew && !(reads(group) && !answers(group) && next().lacksInput);
      if (!readsNothing)
        return (
          answers(group) &&
          (label !== undefined || own.some((step) => step.reads || step.isDefinition)) &&
          !next().lacksInput
        );
      if (label) return answers(group) || group.some(isFunction);
      return (
        own.some(isFunction) &&
        group.some(isFunction) &&
        // A function that is written again is a second try.
        !own.some((step) => isFunction(step) && group.some(({ binds }) => binds.has([...step.binds][0]))) &&
        !next().needed.some((step) => isFunction(step) && group.includes(step))
      );
    };
    if (group.length > 0 && isCut()) groups.push([]);
    groups.at(-1)!.push(...own);
    if (isNew) number = label.number;
    start += own.length;
  }

  const isLabelled = ([{ statement }]: readonly Step[]): boolean =>
    labelIn(statement.cell.notes)?.isNamed === true;
  const isProgram = (group: readonly Step[]): boolean =>
    isNamed ? isLabelled(group) || (reads(group) && answers(group)) : readsNothing || answers(group);
  const programs = groups.filter((group) => group.length > 0 && isProgram(group));
  const sure = programs.filter(
    (group) => isNamed || readsNothing || reads(group) || labelIn(group[0].statement.cell.notes),
  );
  if (sure.length < 2) return [];
  return programs.map((group) => ({
    cells: [...new Set(group.map(({ statement }) => statement.cell))],
    needed: neededBy(group, steps.slice(0, steps.indexOf(group[0]))).needed.map(({ statement }) => statement),
    own: group.map(({ statement }) => statement),
  }));
}
