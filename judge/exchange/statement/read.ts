// One of a problem's statements, with its placeholders filled, as nodes.
import { extname } from "node:path";
import { formatPlace, UsageError, type Place } from "../../core/errors.ts";
import { KIB, MIB } from "../../core/units.ts";
import type { Problem } from "../../problem/problem.ts";
import {
  allNodes,
  faultIn,
  latexOf,
  readLatex,
  readMarkdown,
  type Fault,
  type Image,
  type Node,
  type Reading,
  type Source,
} from "../../statement/index.ts";
import type { StatementFile } from "./files.ts";
import type { StatementFolder } from "./folder.ts";
import { loadPicture, type Picture } from "./pictures.ts";
import { fillPlaceholders, type StatementSource } from "./placeholders.ts";

const MOST_TEXT = 512 * KIB;
const MOST_LISTED = 8;

const toLatex = (markdown: string): string =>
  latexOf(readMarkdown({ text: markdown, placeOf: () => ({}) }).nodes);

export function filledSource(source: StatementSource, problem: Problem): Source {
  const { text, sourceLine } = fillPlaceholders(source, problem, toLatex);
  return { text, placeOf: (line) => ({ file: source.file, line: sourceLine(line) }) };
}

/** Gives the text of a statement, or of a file that it takes in. */
function sourceOf(folder: StatementFolder, problem: Problem, name: string, language: string): Source {
  const [file, text, kind] = [folder.show(name), folder.text(name), extname(name).slice(1)];
  return kind === "md" || kind === "tex"
    ? filledSource({ text, file, kind, language }, problem)
    : { text, placeOf: (line) => ({ file, line }) };
}

function faultOf(node: Node): Fault | undefined {
  if (node.kind !== "text" && node.kind !== "formula") return undefined;
  const [, name] =
    /(?<![{\w])\{(\w+\.m(?:in|ax))\}/.exec(node.kind === "formula" ? node.tex : node.text) ?? [];
  if (name) return { message: `A placeholder has two braces on each side: {{${name}}}.`, place: node.place };
  return node.kind === "formula" ? faultIn(node) : undefined;
}

export function readStatementFile(
  folder: StatementFolder,
  problem: Problem,
  statement: StatementFile,
): Reading {
  const { file, kind, language } = statement;
  let room = MOST_TEXT;
  const open = (paths: readonly string[], place: Place): Source | undefined => {
    const found = folder.find(paths, place);
    const source = found === undefined ? undefined : sourceOf(folder, problem, found, language);
    if ((room -= (source?.text.length ?? 0) + 100) >= 0) return source;
    throw new UsageError(
      `The statement passes the limit of ${MOST_TEXT / KIB} KiB of text.\nKeep data in the samples or the attachments, and pictures in files.`,
      place,
    );
  };
  const source = open([file], { file: folder.show(file) })!;
  const { timeMs, memoryBytes } = problem.limits;
  const macros = { timelimit: String(timeMs / 1000), memorylimit: String(memoryBytes / MIB) };
  const { nodes, faults } =
    kind === "md" ? readMarkdown(source) : readLatex(source, { language, open, macros });
  return { nodes, faults: [...faults, ...[...allNodes(nodes)].flatMap((node) => faultOf(node) ?? [])] };
}

/** Throws the first fault, and lists the next, so that they need not be found one run at a time. */
export function refuseFaults(faults: readonly Fault[]): void {
  if (faults.length === 0) return;
  const [first, ...rest] = faults;
  const others = [
    ...new Set(rest.map(({ message, place }) => `  ${formatPlace(place)}: ${message.split("\n")[0]}`)),
  ];
  const more = others.length > MOST_LISTED ? [`  and ${others.length - MOST_LISTED} more`] : [];
  const list = others.length > 0 ? ["Also:", ...others.slice(0, MOST_LISTED), ...more] : [];
  throw new UsageError([first.message, ...list].join("\n"), first.place);
}

export interface Whole {
  readonly nodes: Node[];
  readonly pictures: ReadonlyMap<Image, Picture>;
}

/** Gives a statement with its pictures, or throws what keeps it from being printed. */
export function readWhole(folder: StatementFolder, problem: Problem, statement: StatementFile): Whole {
  const { nodes, faults } = readStatementFile(folder, problem, statement);
  const pictures = new Map<Image, Picture>();
  for (const image of [...allNodes(nodes)].filter((node) => node.kind === "image")) {
    try {
      pictures.set(image, loadPicture(folder, image));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      faults.push({ message: error.message, place: { file: error.file, line: error.line } });
    }
  }
  refuseFaults(faults);
  return { nodes, pictures };
}
