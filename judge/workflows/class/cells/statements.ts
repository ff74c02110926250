// Cuts code into lines and statements, by its brackets, strings and comments alone. The code may be broken.
import { countLines, PYTHON_ENDING, type Cell } from "./cell.ts";

const QUOTED = String.raw`"""(?:\\[^]|[^\\])*?(?:"""|$)|"(?:\\[^]|[^"\\\n])*"?`;
const SIGNS = String.raw`\\\n|[\n()[\]{}]`;
const PYTHON_TOKEN = new RegExp(
  String.raw`#.*|'''(?:\\[^]|[^\\])*?(?:'''|$)|'(?:\\[^]|[^'\\\n])*'?|${QUOTED}|${SIGNS}`,
  "g",
);
const OTHER_TOKEN = new RegExp(
  String.raw`//.*|/\*[^]*?(?:\*/|$)|\x60[^\x60]*\x60|'(?:\\.|[^'\\\n])*'|${QUOTED}|${SIGNS}`,
  "g",
);

/** It goes on over the ends of lines that lie in brackets or strings, or after a backslash. */
export interface Line {
  readonly text: string;
  /** It is as long as `text`, with blanks for comments and for what strings say. */
  readonly bare: string;
}

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** The names in a formatted string are kept, since they are used. */
function bareString(token: string, isFormatted: boolean): string {
  const inside = token.slice(1, -1);
  const kept = isFormatted ? inside.replace(/\{[^{}]*|[^{]+/g, bareField) : blank(inside);
  return `"${kept}"`.slice(0, token.length);
}

function bareField(text: string): string {
  return text.startsWith("{") ? text.replace(/[^\p{L}\p{N}_.\n]/gu, (sign) => blank(sign)) : blank(text);
}

export function lineAt(code: string, start: number, ending: string): Line {
  const tokens = ending === PYTHON_ENDING ? PYTHON_TOKEN : OTHER_TOKEN;
  let [bare, depth] = ["", 0];
  tokens.lastIndex = start;
  for (let found = tokens.exec(code); found; found = tokens.exec(code)) {
    const [token] = found;
    bare += code.slice(start + bare.length, found.index);
    const isFormatted =
      token[0] === "`" || /fr?$/i.test(code.slice(Math.max(found.index - 2, 0), found.index));
    bare += /^["'`]/.test(token)
      ? bareString(token, isFormatted)
      : /^[#/\\]/.test(token)
        ? blank(token)
        : token;
    depth += "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
    if (token === "\n" && depth <= 0) return { text: code.slice(start, start + bare.length), bare };
  }
  return { text: code.slice(start), bare: bare + code.slice(start + bare.length) };
}

export function linesOf(code: string, ending: string): Line[] {
  const lines: Line[] = [];
  for (let at = 0; at < code.length; at += lines.at(-1)!.text.length) lines.push(lineAt(code, at, ending));
  return lines;
}

export function bareOf(code: string, ending: string): string {
  return linesOf(code, ending)
    .map(({ bare }) => bare)
    .join("");
}

/** Blanks all that lies in brackets. */
export function outsideBrackets(bare: string): string {
  let depth = 0;
  return bare.replace(/[([{]|[)\]}]|[^()[\]{}]+/g, (piece) => {
    if (")]}".includes(piece)) depth--;
    const kept = depth > 0 ? blank(piece) : piece;
    if ("([{".includes(piece)) depth++;
    return kept;
  });
}

/** It stands at the top level, with the comments above it and all that is indented below it. */
export interface Statement extends Line {
  readonly cell: Cell;
  /** It starts at this line of the cell's place. */
  readonly line: number;
}

const GOES_ON = /^(?:\s|(?:else|elif|except|finally|catch)\b|[.{])/;

export function statementsOf(cell: Cell): Statement[] {
  const statements: Statement[] = [];
  let [comments, line, before] = ["", cell.line, ""];
  const add = (text: string, bare: string, goesOn: boolean): void => {
    const last = goesOn ? statements.pop() : undefined;
    const [above, bareAbove] = last ? [last.text, last.bare] : ["", ""];
    statements.push({ cell, line: last?.line ?? line, text: above + text, bare: bareAbove + bare });
    line += countLines(text);
  };
  for (const { text, bare } of linesOf(cell.code, cell.ending)) {
    if (bare.trim() === "") comments += text;
    else {
      add(comments + text, blank(comments) + bare, GOES_ON.test(bare) || before.startsWith("@"));
      [comments, before] = ["", bare];
    }
  }
  if (statements.length > 0) add(comments, blank(comments), true);
  return statements;
}
