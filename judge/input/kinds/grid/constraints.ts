// This is what a statement says of a grid.
import { charsInLatex, charsInWords } from "../../wording/characters.ts";
import type { Constraint } from "../../wording/constraint.ts";
import { allOf, code, math } from "../../wording/markdown.ts";
import { oneOfSign, wholeOfSign, WITH_ANOTHER, type Sayings, type Wording } from "../../wording/wording.ts";
import type { WrittenChars } from "../fields/chars.ts";
import { elementsOf, separatedBy, sizeAlias } from "../fields/constraints.ts";
import { charsOf, counts, scalarSubject } from "../fields/scalar-constraints.ts";
import type { Written } from "../keys.ts";
import type { gridKeys } from "./index.ts";

type WrittenGrid = Written<typeof gridKeys>;

export function gridConstraints(written: WrittenGrid, wording: Wording): Constraint[] {
  const { name = "grid", rows, columns, once = "" } = written;
  const shown = written.name ?? wording.nameFor("grid");
  const sign = {
    name: shown,
    indices: wording.deeper(columns, wording.deeper(rows)),
    outer: wording.indices.length,
  };
  const grid = shown === "grid" ? "the grid" : `the grid ${math(wholeOfSign(sign))}`;
  const Grid = `T${grid.slice(1)}`;
  const each = written.each === undefined ? undefined : scalarSubject(written.each, sign, name, wording);
  const size =
    (stated: string, noun: string) =>
    (range: string): Constraint[] =>
      wording.size(stated, range, () =>
        // The ranges of the subscripts show a size that is stated.
        range.includes("..")
          ? [wording.say((latex) => `${Grid} has ${wording.amount(range, latex, noun)}.`, [])]
          : [],
      );
  const keys: Sayings<WrittenGrid> = {
    name: WITH_ANOTHER,
    rows: size(rows, "row"),
    columns: size(columns, "column"),
    cells(cells: WrittenChars) {
      const all = charsOf(cells) + once;
      const write: Parameters<Wording["say"]>[0] = (latex) => {
        const sizes = [rows, columns].some((range) => range.includes(".."))
          ? ""
          : ` has ${wording.amount(rows, latex, "row")} and ${wording.amount(columns, latex, "column")}, and`;
        const formula = `${oneOfSign(sign)} \\in ${charsInLatex(all)}`;
        return wording.inWords(
          `${Grid}${cells === written.cells ? sizes : ""} consists of ${allOf(charsInWords(all))}.`,
          formula,
        );
      };
      return [wording.say(write, wording.gathered.inWords ? [] : sign.indices)];
    },
    once: (marks: string) =>
      marks === ""
        ? []
        : [{ says: `${Grid} has ${allOf(Array.from(marks, (mark) => `exactly one ${code(mark)}`))}.` }],
    count: (count: Record<string, string>) => counts(count, Grid, wording),
    each: each ? elementsOf(each, written.each) : WITH_ANOTHER,
    separator: (separator: string) => separatedBy(separator, `a row of ${grid}`),
  };
  wording.keepRange(`${name}.rows`, rows);
  wording.keepRange(`${name}.columns`, columns);
  sizeAlias(`len(${name})`, size(rows, "row"), wording);
  sizeAlias(`len(${name}[0])`, size(columns, "column"), wording);
  return wording.subject(name, { keys, plain: () => (each ? "each" : "cells") }, written);
}
