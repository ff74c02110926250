// A source that is made of cells says in comments where its lines came from, so that an error can lead back there.
import { countLines, type Cell } from "./cell.ts";

interface Piece {
  readonly cell: Cell;
  readonly line: number;
  readonly text: string;
}

const MARK = /^(?:#|\/\/) --- (.*, (?:cell|block) \d+), line (\d+) ---$/;

/** Joins the pieces, with a mark wherever one does not go on from the last. */
export function joinPieces(pieces: readonly Piece[], name: string, comment: string | undefined): string {
  return pieces
    .map(({ cell, line, text }, at) => {
      const last = at > 0 ? pieces[at - 1] : undefined;
      const goesOn = last?.cell.place === cell.place && last.line + countLines(last.text) === line;
      // A name must not end its comment, nor escape from it as Java's \u000a does.
      const mark = `${comment} --- ${name.replace(/[\p{Cc}\p{Zl}\p{Zp}\\]|coding[:=]/gu, " ")}, ${cell.place}, line ${line} ---\n`;
      return goesOn || !comment ? text : mark + text;
    })
    .join("");
}

function placeOf(lines: readonly string[], line: number): string | undefined {
  const at = lines.slice(0, line - 1).findLastIndex((each) => MARK.test(each));
  if (at < 0) return undefined;
  const [, place, first] = MARK.exec(lines[at])!;
  return `${place}, line ${Number(first) + line - at - 2}`;
}

/** Makes a message name the cell and its line, in place of the line of a source that the student never saw. */
export function withCellsNamed(message: string, path: string, readSource: () => string): string {
  if (!message.includes(path)) return message;
  const lines = readSource().split("\n");
  const name = path.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)!.toString(16)}}`);
  const mention = new RegExp(String.raw`(?:File ")?${name}(?:", line |:)(\d+)(?::\d+)?`, "gu");
  return message.replace(mention, (whole, line: string) => placeOf(lines, Number(line)) ?? whole);
}
