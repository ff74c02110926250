// Turns a cell of IPython into Python. Each line stays at its number.
import { countLines, dedented, PYTHON_ENDING } from "./cell.ts";
import { lineAt, outsideBrackets, type Statement } from "./statements.ts";

const CELL_MAGIC = /^(?:[ \t]*(?:#.*)?\n)*%%(\w+)(.*)\n/;
/** These run their cell as Python, once. Any other takes it for a shell's, a page's or a benchmark's. */
const RUNS_ITS_CELL = /^(time|capture|prun|python3?|pypy)$/;
const PROMPT = /^(?:>>>|In \[\d+\]:)(?: |$)/;
const PROMPTS = /^(?:>>>|\.\.\.|In \[\d+\]:| *\.{3,}:)(?: |$)/gm;

const TO_ITS_END = String.raw`(?:.*\\\n)*.*\n`;
const ESCAPED = new RegExp(
  String.raw`([ \t]*)(?:([\p{L}_][\p{L}\p{N}_., \t]*=)[ \t]*(?=!|%\w)|(?=[!%?]))(${TO_ITS_END})`,
  "uy",
);
/** IPython also takes these without their %. None of them is Python. */
const UNESCAPED =
  /([ \t]*)(?:(?:pip3?|conda) +(?:install|list|show|freeze)\b.*|(?:cd|ls|mkdir|cat) +(?!(?:if|in|is|and|or|not)\b)[\w~"'][^=(\n]*)[ \t]*\n/y;
/** To IPython, so does an exercise's question that was pasted into a cell of code. */
const ASKS_FOR_HELP = /[\w*\]]\?\??\s*$/;
const LONE_COMMAND = /^(?:ls|pwd|whos?|history)\s*$/;
/** These only speak to the notebook's own program, which is not there. */
const FOR_THE_NOTEBOOK =
  /^(?:get_ipython\(\)\.|from +google\.colab +import +(?:drive|files)\s*$|drive\.mount\(|clear_output\(|from +IPython(?:\.core)?(?:\.display)? +import(?:[ ,]+(?:display|clear_output|get_ipython))+\s*$)/;

function pythonOfMagic(magic: string, target: string | undefined): string {
  const timed = /^%time[ \t]+([^]*)\n/.exec(magic)?.[1];
  if (timed !== undefined) return target ? `${target} ${timed}` : timed;
  const module = /^%run +(?:-i +)?["']?(?:\.\/)?([a-z_]\w*)(?:\.py)?["']?\s*$/i.exec(magic)?.[1];
  const python = target ? `${target} []` : module ? `from ${module} import *` : "pass";
  return python + "\n".repeat(countLines(magic) - 1);
}

/** A sign is IPython's only at the start of a statement, and not where an expression or a string goes on. */
export function withoutLineMagics(code: string): string {
  let python = "";
  for (let at = 0; at < code.length;) {
    ESCAPED.lastIndex = UNESCAPED.lastIndex = at;
    const magic = ESCAPED.exec(code) ?? UNESCAPED.exec(code);
    const { text, bare } = magic ? { text: magic[0], bare: "" } : lineAt(code, at, PYTHON_ENDING);
    const indent = /^[ \t]*/.exec(text)![0];
    if (magic) python += `${indent}${pythonOfMagic(magic.at(3) ?? text, magic.at(2))}\n`;
    else if (FOR_THE_NOTEBOOK.test(bare.trim()) || ASKS_FOR_HELP.test(bare))
      python += `${indent}pass${"\n".repeat(countLines(text))}`;
    else python += text;
    at += text.length;
  }
  return python;
}

interface PythonCell {
  readonly code: string;
  readonly line: number;
  readonly file?: string;
  readonly appends?: boolean;
}

/** The source ends with a newline. */
export function readCell(source: string, line = 1): PythonCell {
  const cell = dedented(source);
  const magic = CELL_MAGIC.exec(cell);
  if (!magic) {
    const code = PROMPT.test(cell.trimStart()) ? cell.replace(PROMPTS, "") : cell;
    return { code: LONE_COMMAND.test(code) ? "" : withoutLineMagics(code), line };
  }
  const [head, name, rest] = magic;
  const [body, start] = [cell.slice(head.length), line + countLines(head)];
  if (RUNS_ITS_CELL.test(name)) return readCell(body, start);
  if (!/^(write)?file$/.test(name)) return { code: "", line };
  const [, appends, file] = /^\s*(-a\s|--append\s)?\s*["']?([^"']*)/.exec(rest)!;
  return { code: body, line: start, file: file.trim(), appends: Boolean(appends) };
}

const KEYWORD =
  /^(?:@|(?:assert|async|break|class|continue|def|del|for|from|global|if|import|match|pass|raise|return|try|while|with)\b)/;
const ASSIGNS = /(?<![=!<>])=(?!=)|<<=|>>=|:/;

/** Gives where the expression lies whose value a notebook would show after this statement. */
export function shownSpan({ text, bare }: Statement): [number, number] | undefined {
  const outer = outsideBrackets(bare).trimEnd();
  const start = outer.length - outer.slice(outer.lastIndexOf(";") + 1).trimStart().length;
  // A string in three quotes is meant as a comment.
  const isShown =
    start < outer.length &&
    !KEYWORD.test(outer.trimStart()) &&
    !KEYWORD.test(outer.slice(start)) &&
    !ASSIGNS.test(outer.slice(start)) &&
    !/^("""|''')/.test(text.slice(start));
  return isShown ? [start, outer.length] : undefined;
}

const PRINTS = /\b(?:p?print|display|stdout)\b/;
const GIVEN = {
  display:
    'display = lambda *values, **_: print(end="".join(f"{each}\\n" for each in values if each is not None))\n',
  get_ipython: "get_ipython = lambda: None\n",
};

function withLastShown(statements: readonly Statement[]): readonly Statement[] {
  if (statements.some(({ bare }) => PRINTS.test(bare))) return statements;
  const at = statements.findLastIndex(
    (each, index) => statements[index + 1]?.cell !== each.cell && shownSpan(each),
  );
  if (at < 0) return statements;
  const [start, end] = shownSpan(statements[at])!;
  const shown = (text: string): string =>
    `${text.slice(0, start)}display((${text.slice(start, end)}))${text.slice(end)}`;
  return statements.with(at, {
    ...statements[at],
    text: shown(statements[at].text),
    bare: shown(statements[at].bare),
  });
}

/**
 * Makes one script of a notebook's statements: `first`, then `given`, then `rest`. One that never prints answers by the
 * last value that it shows.
 */
export function asScript(
  needed: readonly Statement[],
  own: readonly Statement[],
): { first: Statement[]; given: string; rest: Statement[] } {
  const all = [...needed, ...withLastShown(own)];
  const isFuture = ({ bare }: Statement): boolean => /^\s*from +__future__ /.test(bare);
  const given = Object.entries(GIVEN).flatMap(([name, text]) =>
    all.some(({ bare }) => bare.includes(name)) ? text : [],
  );
  return { first: all.filter(isFuture), given: given.join(""), rest: all.filter((each) => !isFuture(each)) };
}
