import type { Drawing } from "../../model/drawing.ts";
import type { Expression } from "../../model/expression.ts";
import type { Scope } from "../../model/scope.ts";
import type { Pattern, Shape } from "../../model/shapes.ts";
import type { WordRule } from "../fields/word-rule.ts";

export interface GridSpec {
  readonly name: string;
  readonly height: Expression;
  readonly width: Expression;
  readonly cells: string;
  /** Each of these characters stands in exactly one cell. */
  readonly marks: string;
  /** It holds for all the cells without a mark, taken together. */
  readonly rule?: WordRule;
}

export type Rows = readonly string[];

const COUNT_PATTERNS: Partial<Record<Shape["cells"], Pattern>> = { blank: "least", full: "greatest" };

export function unmarked(rows: Rows, marks: string): string {
  return Array.from(marks).reduce((cells, mark) => cells.replace(mark, ""), rows.join(""));
}

/** It brings the counts within their bounds, if that can be. The marks stay where they are. */
export function withCounts(
  rows: Rows,
  { rule, marks }: GridSpec,
  scope: Scope,
  drawing?: Drawing,
): Rows | undefined {
  if (!rule) return rows;
  const pattern = drawing && COUNT_PATTERNS[drawing.chooser.shape.cells];
  const plain = rule.fitted(unmarked(rows, marks), scope, drawing, pattern);
  const old = rows.join("");
  const places = Array.from(marks, (mark) => old.indexOf(mark))
    .filter((place) => place >= 0)
    .toSorted((a, b) => a - b);
  return plain === undefined
    ? undefined
    : inRows(
        places.reduce((cells, place) => cells.slice(0, place) + old[place] + cells.slice(place), plain),
        rows,
      );
}

export function withCell(rows: Rows, place: number, cell: string): Rows {
  const row = Math.floor(place / rows[0].length);
  const column = place % rows[0].length;
  return rows.with(row, rows[row].slice(0, column) + cell + rows[row].slice(column + 1));
}

export function inRows(cells: string, like: Rows): Rows {
  return like.map(({ length }, row) => cells.slice(row * length, (row + 1) * length));
}
