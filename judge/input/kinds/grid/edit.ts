import { ascending } from "../../../core/collections.ts";
import { rearranged } from "../../choose/varied/sequences.ts";
import { isCut, mapEdits, shifted, without, type Cut, type Edits, type Span } from "../../model/edits.ts";
import type { Editing } from "../../model/walk.ts";
import { nudgeWord, simplifyWord, wordWithout } from "../fields/word.ts";
import { inRows, withCell, type GridSpec, type Rows } from "./rows.ts";

const MOST_MARK_MOVES = 40;
const NO_SPAN: Span = { start: 0, count: 0 };

/** A mark that went with its row or column comes back on the nearest cell that holds no mark. */
export function cutGrid(before: Rows, { height, width, marks }: GridSpec, cut: Cut): Rows {
  const [rowSpan, columnSpan] = [height, width].map((size) => (isCut(size, cut) ? cut : NO_SPAN));
  let rows: Rows = without(before, rowSpan);
  if (columnSpan.count !== 0) rows = rows.map((row) => wordWithout(row, columnSpan));
  const columns = rows[0]?.length ?? 0;
  for (const mark of marks) {
    const cells = rows.join("");
    if (cells.includes(mark) || cells.length < marks.length) continue;
    const oldRow = before.findIndex((row) => row.includes(mark));
    const row = Math.min(shifted(oldRow, rowSpan), rows.length - 1);
    let place = row * columns + Math.min(shifted(before[oldRow].indexOf(mark), columnSpan), columns - 1);
    while (marks.includes(cells[place])) place = (place + 1) % cells.length;
    rows = withCell(rows, place, mark);
  }
  return rows;
}

/** It changes a cell, or rearranges the cells, the rows or the columns. */
export function editGrid(rows: Rows, chars: string, editing: Editing): Rows {
  const { random } = editing.drawing;
  const cells = rows.join("");
  if (random.chance(0.3)) return inRows(nudgeWord(cells, chars, editing), rows);
  if (random.chance(0.4)) return inRows(rearranged(cells.split(""), random).join(""), rows);
  if (random.chance(0.5)) return rearranged(rows, random, ascending);
  const columns = rearranged([...Array(rows[0]?.length ?? 0).keys()], random);
  return rows.map((row) => columns.map((column) => row[column]).join(""));
}

export function* simplifyGrid(rows: Rows, spec: GridSpec): Edits<Rows> {
  const cells = rows.join("");
  const width = rows[0]?.length ?? 0;
  yield* mapEdits(simplifyWord(cells, spec.cells, spec.marks), (edited) => inRows(edited, rows));
  for (const mark of spec.marks) {
    const place = cells.indexOf(mark);
    const earlier =
      place <= MOST_MARK_MOVES
        ? Array.from({ length: place }, (_, at) => at)
        : [0, place % width, place - width, place - 1];
    for (const target of earlier.filter((at) => at >= 0))
      yield () => withCell(withCell(rows, place, cells[target]), target, mark);
  }
}
