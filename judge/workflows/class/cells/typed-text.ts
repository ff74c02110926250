// Finds the code in an answer that was typed into Moodle or Canvas, among the words around it.
import type { Language } from "../../../program/language.ts";
import { mayRead } from "../../../program/projects/conventions.ts";
import { countLines, dedented, PYTHON_ENDING, type Cell } from "./cell.ts";
import { labelOf } from "./labels.ts";
import { pageLines, type PageLine } from "./page-lines.ts";
import { endingCalled, endingOf } from "./signs.ts";
import { bareOf, lineAt } from "./statements.ts";

const KEYWORDS = `and as assert async await bool break case char class const continue def del do double elif else enum except export
extern final finally float fn for from fun func function global if impl import in inline int interface is lambda let long mod namespace
not or package pass print private pub public raise return short signed static struct template try type typedef unsigned use using val
var void while with`;
const KEYWORD = new RegExp(String.raw`\b(?:${KEYWORDS.replace(/\s+/g, "|")})\b`, "g");
const COMMENT = /^\s*(?:#|\/\/|\/\*|[rf]?"""|''')/;
const CODE_SIGN = /[=;{}[]|\w ?\(|^[@)\]]/;
const ASSIGNMENT = /^[\p{L}_][\p{L}\p{N}_.[\]]*(?:, *[\p{L}\p{N}_]+)* *[-+*/%]*=/u;
const WORD = String.raw`[\p{L}\p{N}'’]+`;
const SENTENCE = new RegExp(
  String.raw`(?:^| )${WORD},? ${WORD},? ${WORD}|^\p{Lu}\p{Ll}*(?: \p{L}+|: | \(|$)`,
  "u",
);
/** What a program was given, or what it printed, follows one of these. */
const RUN_LABEL =
  /^\W*(?:(?:my|the|sample|example|test|expected|program) )*(?:outputs?|inputs?|results?|run|example|test)\b.{0,30}$/i;
const TRANSCRIPT = /^\s*(?:Traceback \(|>>> |\$ |Exception in thread|[A-Z]:\\)/;

function isProse({ text, isHeading }: PageLine): boolean {
  const line = text.trim().slice(0, 500);
  if (COMMENT.test(line) || ASSIGNMENT.test(line)) return false;
  const bare = bareOf(line, line.includes("#") ? PYTHON_ENDING : "").trim();
  if (/[;{}]$/.test(bare)) return false;
  if ((isHeading === true || labelOf(line)) && !/^[\w.]+\(|^\w: *\w+.* = /.test(line)) return true;
  if (bare.search(KEYWORD) === 0 && bare.endsWith(":") && !/^[\p{L} ]{20,}/u.test(bare)) return false;
  return SENTENCE.test(bare.replace(KEYWORD, ";")) || !(CODE_SIGN.test(bare) || bare.search(KEYWORD) === 0);
}

/** Makes a block of what lies between Markdown's fences, and one block of lines that an editor made a block each. */
function withBlocks(lines: readonly PageLine[]): PageLine[] {
  const isAlone = (at: number): boolean =>
    lines[at]?.block !== undefined &&
    [at - 1, at + 1].every((other) => lines[other]?.block !== lines[at].block);
  let [fenced, shared]: PageLine["block"][] = [];
  return lines.flatMap((line, at) => {
    const fence = /^\s*(?:`{3,}|~{3})\s*([\w+#]*)\s*$/.exec(line.text);
    if (fence) fenced = fenced ? undefined : { called: fence[1] };
    shared = isAlone(at) ? (shared ?? line.block) : undefined;
    return fence ? [] : { ...line, block: fenced ?? shared ?? line.block };
  });
}

interface Run {
  readonly lines: PageLine[];
  readonly notes: readonly string[];
}

/** Counts the lines that a bracket, a string or a comment holds together, of those that `code` has from `start`. */
function heldTogether(code: string, start: number): number {
  const first = code.slice(start, code.indexOf("\n", start));
  const isPython = /#|'''| \/\/ \w+\)/.test(first) || !/[{;]\s*(\/\/.*)?$|^\s*\/[/*]/.test(first);
  return countLines(lineAt(code, start, isPython ? PYTHON_ENDING : "").text);
}

/** Gives the runs of code. Within a block, words between two lines of code are the student's mistake, and stay. */
function runsOf(lines: readonly PageLine[]): Run[] {
  const code = lines.map(({ text }) => `${text}\n`).join("");
  const isWords = lines.map(
    (line, at) => line.text.trim() !== "" && !/^\s*\{/.test(lines[at + 1]?.text ?? "") && isProse(line),
  );
  const lastCode = new Map(
    lines.flatMap(({ text, block }, at) => (isWords[at] || !text.trim() ? [] : [[block, at]])),
  );
  const runs: Run[] = [];
  let [run, notes, start, held]: [Run | undefined, string[], number, number] = [undefined, [], 0, 0];
  for (const [at, line] of lines.entries()) {
    const { text, block, isHeading } = line;
    const isLabel = isWords[at] && labelOf(text)?.isNamed === true;
    // A bracket that one exercise leaves open does not swallow the next.
    if (run && (run.lines[0].block !== block || (isLabel && /^\S/.test(text)))) [run, held] = [undefined, 0];
    const isInside =
      /^\s/.test(text) ||
      held > 0 ||
      (block !== undefined && at < (lastCode.get(block) ?? 0) && !labelOf(text));
    if (isWords[at] && !(run && isInside)) {
      run = undefined;
      notes.push(isHeading ? `## ${text}` : text);
    } else if (run ?? text.trim()) {
      if (!run) runs.push((run = { lines: [], notes }));
      notes = [];
      run.lines.push(line);
      held = (held > 0 ? held : heldTogether(code, start)) - 1;
    }
    start += text.length + 1;
  }
  return runs;
}

export function readTypedText(html: string, languages: readonly Language[]): Cell[] {
  const runs = runsOf(withBlocks(pageLines(html))).map(({ lines, notes }) => {
    const code = `${lines
      .map(({ text }) => text)
      .join("\n")
      .trimEnd()}\n`;
    const [{ block }] = lines;
    const said = block?.called ? endingCalled(block.called, languages) : undefined;
    const isOutput = [code, ...notes.slice(-2)].some((text) => TRANSCRIPT.test(text));
    return {
      code,
      notes,
      block,
      isOutput,
      ending: isOutput ? undefined : endingOf(dedented(code), languages, said),
    };
  });
  const hasBlock = runs.some(({ block, ending }) => block && ending);
  const cells: Cell[] = [];
  let notes: string[] = [];
  for (const [at, run] of runs.entries()) {
    notes.push(...run.notes);
    // Code with no sign of its language belongs to the code after it, or else calls the code before it.
    const next = runs.slice(at + 1).find((each) => each.ending)?.ending;
    const isShownRun = run.isOutput || RUN_LABEL.test(run.notes.at(-1) ?? "");
    const isCall = /^\w[\w.]*\(.*\);?$/m.test(run.code);
    const ending =
      run.ending ?? (isShownRun ? undefined : (next ?? (isCall ? cells.at(-1)?.ending : undefined)));
    // Beside a block of code, a line in the words around it is only quoted.
    const isQuoted =
      hasBlock &&
      !run.block &&
      countLines(run.code) === 1 &&
      !mayRead(languages, run.code) &&
      !/^(import|from|#)/.test(run.code);
    if (!ending || isQuoted) continue;
    // Words may stand in the middle of a function.
    const last = cells.at(-1);
    const goesOn =
      last?.ending === ending &&
      /^\s/.test(run.code) &&
      dedented(last.code) === last.code &&
      !notes.some(labelOf);
    if (goesOn) cells[cells.length - 1] = { ...last, code: last.code + run.code };
    else cells.push({ code: run.code, ending, place: `block ${cells.length + 1}`, line: 1, notes });
    notes = [];
  }
  return cells.map((cell) => ({ ...cell, code: dedented(cell.code) }));
}
