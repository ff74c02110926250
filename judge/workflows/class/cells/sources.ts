// Makes ordinary sources of the cells of a notebook or a typed text.
import { basename, dirname, extname, join } from "node:path";
import { groupBy } from "../../../core/collections.ts";
import { factsOf } from "../../../program/entry.ts";
import { languageOf, type Language } from "../../../program/language.ts";
import { isProjectText } from "../../../program/projects/index.ts";
import { isNotebook, withEnding, type FileNames, type HandedFile } from "../handed-file.ts";
import { PYTHON_ENDING, type Cell } from "./cell.ts";
import { asScript } from "./ipython.ts";
import { headingIn, labelIn } from "./labels.ts";
import { cutCell, partsOf, withCommentsAsNotes, type Part } from "./parts.ts";
import { joinPieces } from "./places.ts";
import { statementsOf } from "./statements.ts";

/** A source's first lines are such as these. */
const PREAMBLE = /^(?:#\s*include|import|using|package|use|public class)\b/;
/** A notebook that has no more than this only builds and runs what it writes. */
const DOES_NOTHING = /^\s*(?:pass|from \w+ import \*)\s*$/;

/** The first part's heading says nothing of the whole. */
export function withParts(whole: HandedFile, parts: readonly HandedFile[]): HandedFile {
  return parts.length > 0 ? { ...whole, heading: undefined, parts } : whole;
}

export class SourceMaker {
  readonly #from: FileNames;
  readonly #languages: readonly Language[];
  /** The parts have these names so far. */
  readonly #taken = new Set<string>();

  constructor(from: FileNames, languages: readonly Language[]) {
    this.#from = from;
    this.#languages = languages;
  }

  sourcesOf(all: readonly Cell[]): HandedFile[] {
    const cells = withCommentsAsNotes(all);
    const written = groupBy(
      cells.filter(({ file }) => file !== undefined),
      ({ file }) => file!,
    );
    const run = groupBy(
      cells.filter(({ file }) => file === undefined),
      ({ ending }) => ending,
    );
    return [
      ...[...written].flatMap(([file, own]) => this.#written(file, own)),
      ...[...run].flatMap(([ending, own]) =>
        factsOf(`a${ending}`, "", this.#languages).isScript ? this.#script(own) : this.#compiled(own),
      ),
    ];
  }

  #source(names: FileNames, text: string, cells: readonly Cell[]): HandedFile {
    const isSource = languageOf(names.path, this.#languages) !== undefined;
    return {
      ...names,
      bytes: Buffer.from(text),
      isSource,
      text,
      heading: headingIn((cells.find(({ notes }) => labelIn(notes)?.isNamed) ?? cells[0]).notes),
      madeFrom: this.#from.shown,
    };
  }

  #joined(pieces: Parameters<typeof joinPieces>[0]): string {
    const comment =
      pieces.length > 0 ? languageOf(`a${pieces[0].cell.ending}`, this.#languages)?.comment : undefined;
    return joinPieces(pieces, basename(this.#from.shown), comment);
  }

  #textOf(cells: readonly Cell[]): string {
    return this.#joined(cells.map((cell) => ({ cell, line: cell.line, text: cell.code })));
  }

  /** Its path keeps the first ending too. As fractions.py, a notebook would hide the module that it imports. */
  #whole(text: string, cells: readonly Cell[]): HandedFile {
    const [{ shown, path, formerly = path }, [{ ending }]] = [this.#from, cells];
    const names = { shown, path: this.#pathOf(path, ending, text), formerly: withEnding(formerly, ending) };
    return this.#source(names, text, cells);
  }

  #pathOf(stem: string, ending: string, text: string): string {
    const fixed = this.#fixedName(ending, text);
    return fixed ? join(stem, fixed) : stem + ending;
  }

  #fixedName(ending: string, text: string): string | undefined {
    return languageOf(`a${ending}`, this.#languages)?.names?.(text, `a${ending}`).file;
  }

  #part(text: string, cells: readonly Cell[], folder = dirname(this.#from.path)): HandedFile {
    const [{ notes, place, line, ending }] = cells;
    const label = labelIn(notes);
    const names = [label?.isNamed ? label.name : place, place, `${place}, line ${line}`];
    const name = names.find((each) => !this.#taken.has(each)) ?? names[2];
    this.#taken.add(name);
    const stem = join(folder, `${basename(this.#from.path)}, ${name}`);
    return this.#source(
      { shown: `${this.#from.shown}, ${name}`, path: this.#pathOf(stem, ending, text) },
      text,
      cells,
    );
  }

  #script(cells: readonly Cell[]): HandedFile[] {
    const isIPython = isNotebook(this.#from.shown) && cells[0].ending === PYTHON_ENDING;
    const textOf = ({ needed, own }: Omit<Part, "cells">): string => {
      if (!isIPython) return this.#joined([...needed, ...own]);
      const { first, given, rest } = asScript(needed, own);
      return this.#joined(first) + given + this.#joined(rest);
    };
    const own = cells.flatMap(statementsOf);
    if (own.every(({ bare }) => DOES_NOTHING.test(bare))) return [];
    const parts = partsOf(cells, isIPython).map((part) => this.#part(textOf(part), part.cells));
    return [withParts(this.#whole(textOf({ needed: [], own }), cells), parts)];
  }

  /** Each main function makes a program, with the cells before it that have none. */
  #compiled(all: readonly Cell[]): HandedFile[] {
    const [{ ending }] = all;
    const starts = (code: string): boolean => factsOf(`a${ending}`, code, this.#languages).definesMain;
    const isWhole = (code: string): boolean => starts(code) || this.#fixedName(ending, code) !== undefined;
    const cells = all.flatMap((cell) => {
      let hasWhole = false;
      return cutCell(cell, (line) => {
        const startsAnew = hasWhole && PREAMBLE.test(line);
        hasWhole = (hasWhole && !startsAnew) || (!/^(?:using|import)\b/.test(line) && isWhole(line));
        return startsAnew;
      });
    });
    const mains = cells.filter(({ code }) => starts(code));
    // A public class needs a file of its own.
    const apart = cells.filter((cell) => mains.length > 0 && !mains.includes(cell) && isWhole(cell.code));
    const helpers = apart.map((cell) => ({
      ...this.#whole(this.#textOf([cell]), [cell]),
      formerly: undefined,
    }));
    const groups: Cell[][] = [[]];
    for (const cell of cells.filter((each) => !apart.includes(each))) {
      const group = groups.at(-1)!;
      const isNamed = labelIn(cell.notes)?.isNamed === true;
      const isDone = group.some((each) => mains.includes(each));
      if (isDone ? isNamed || mains.includes(cell) : isNamed && labelIn(group.at(0)?.notes ?? [])?.isNamed)
        groups.push([]);
      groups.at(-1)!.push(cell);
    }
    if (groups.length === 1) return [this.#whole(this.#textOf(groups[0]), groups[0]), ...helpers];
    return [...groups.map((group) => this.#part(this.#textOf(group), group)), ...helpers];
  }

  /** The last version of a file counts. Earlier ones are parts where each belongs to another exercise. */
  #written(file: string, cells: readonly Cell[]): HandedFile[] {
    const path = join(dirname(this.#from.path), withEnding(file, extname(file).toLowerCase()));
    if (!isProjectText(path, this.#languages)) return [];
    const versions: Cell[][] = [];
    for (const cell of cells) {
      if (!cell.appends || versions.length === 0) versions.push([]);
      versions.at(-1)!.push(cell);
    }
    const exercises = versions.filter(
      (_, at) => at === versions.length - 1 || labelIn(versions[at + 1][0].notes),
    );
    const parts =
      exercises.length > 1 ? exercises.map((own) => this.#part(this.#textOf(own), own, dirname(path))) : [];
    const last = versions.at(-1)!;
    return [
      withParts(this.#source({ shown: join(this.#from.shown, file), path }, this.#textOf(last), last), parts),
    ];
  }
}
