// Traces are mapped here, after a failure, because --enable-source-maps would slow every run.
import { SourceMap, type SourceMapPayload } from "node:module";
import { pathToFileURL } from "node:url";
import { memoised } from "../../core/collections.ts";
import { BUILD_FOLDER } from "../../core/execution.ts";
import { shorten } from "../../core/visible.ts";
import type { Program } from "../../program/program.ts";

/**
 * This says where a file of a build came from. A bundle has no one source, and a file that was only copied has no map.
 */
export interface Origin {
  readonly source?: string;
  readonly map?: string;
}

interface SourceLine {
  readonly place: string;
  readonly column: number;
  readonly text: string;
}

/** This file of a build holds each other file's `Origin`. */
export const ORIGINS = ".origins.json";

export function originsOf(program: Program): [name: string, Origin][] {
  return Object.entries(JSON.parse(program.textOf(ORIGINS)) as Record<string, Origin>);
}

/** This column is past the end of any line. */
export const WHOLE_LINE = 1e9;
/** Node prints this above an uncaught error: the place, the line of code and a caret. */
const HEADER = /^(?:<file (\d+)>:(\d+)|node:\S+:\d+)\n.*\n(?:[ \t]*\^*\n)?\n?/gm;
const FRAME = /<file (\d+)>:(\d+):(\d+)/g;
/** This warning speaks of the build's package.json, which is not the user's. */
const OF_PACKAGE_TYPE = /^This file is being treated as an ES module because .* 'package\.json' .*\n/m;
const IN_DRIVER = /(^|\(|(?<=^ +at ))(?:(?! +at )[^(\n]*\/)?\.driver[\w-]*\.[cm]js(?=:\d)/gm;
const TRAILER = /\n*^Node\.js v\d.*\n?$/m;

/** The files of a build stand in stderr as <file 0>, <file 1> and so on while it is worked on. */
class BuiltFiles {
  readonly #program: Program;
  readonly #origins: [name: string, Origin][];
  readonly #mapOf = memoised((map: string) => new SourceMap(JSON.parse(map) as SourceMapPayload));

  constructor(program: Program) {
    this.#program = program;
    // The longest come first, since one name may start another.
    this.#origins = originsOf(program).toSorted(([a], [b]) => b.length - a.length);
  }

  #replace(text: string, name: string, by: string): string {
    const url = `file://${BUILD_FOLDER}${pathToFileURL(`/${name}`).pathname}`;
    return text.replaceAll(url, by).replaceAll(`${BUILD_FOLDER}/${name}`, by);
  }

  numbered(stderr: string): string {
    const text = this.#origins.reduce(
      (sofar, [name], at) => this.#replace(sofar, name, `<file ${at}>`),
      stderr,
    );
    // A driver's places are of as little use as Node's own.
    return this.#replace(text, "", "").replace(IN_DRIVER, "$1node:driver");
  }

  named(text: string): string {
    return text.replace(/<file (\d+)>/g, (whole, at: string) => {
      const [name, origin] = this.#origins.at(Number(at)) ?? [whole];
      return origin?.source ?? name;
    });
  }

  find(at: string, typedLine: string, column: number): SourceLine | undefined {
    const [name, origin] = this.#origins[Number(at)] ?? [];
    const line = Number(typedLine);
    if (!origin) return undefined;
    if (!origin.map) {
      const text = this.#program.textOf(name).split("\n")[line - 1] ?? "";
      return { place: `${origin.source}:${line}`, column, text };
    }
    const map = this.#mapOf(origin.map);
    const entry = map.findEntry(line - 1, column - 1);
    if (!("originalSource" in entry) || entry.generatedLine !== line - 1) return undefined;
    const { sources, sourcesContent } = map.payload;
    return {
      place: `${origin.source ?? entry.originalSource}:${entry.originalLine + 1}`,
      column: entry.originalColumn + 1,
      text: sourcesContent?.[sources.indexOf(entry.originalSource)]?.split("\n")[entry.originalLine] ?? "",
    };
  }
}

/** Turns the build's places in stderr into the source's, and leaves out Node's own frames. */
export function traceToSource(program: Program, stderr: string): string {
  if (stderr === "") return "";
  const files = new BuiltFiles(program);
  const text = files
    .numbered(stderr)
    .replace(HEADER, (_whole, file: string | undefined, line: string) => {
      const source = file === undefined ? undefined : files.find(file, line, WHOLE_LINE);
      return source ? `${source.place}: ${shorten(source.text.trim(), 200)}\n` : "";
    })
    .replace(OF_PACKAGE_TYPE, "")
    .replace(FRAME, (whole, file: string, line: string, column: string) => {
      const source = files.find(file, line, Number(column));
      return source ? `${source.place}:${source.column}` : whole;
    })
    .replace(/^ +at .*(node:|<file \d+>).*?( \{)?\n/gm, (_whole, _kind, brace: string | undefined) =>
      brace ? "{\n" : "",
    );
  return files.named(text).replace(TRAILER, "\n");
}

/** Gives the uncaught error that ended a run, with the first place in the user's source on its trace. */
export function nodeError(program: Program, stderr: string): string | undefined {
  if (!TRAILER.test(stderr)) return undefined;
  const files = new BuiltFiles(program);
  const text = files.numbered(stderr);
  const header = [...text.matchAll(HEADER)].at(-1);
  const report = header ? text.slice(header.index + header[0].length) : text;
  const lines = report.split("\n").filter((line) => line.trim() !== "");
  const error = header ? lines[0] : lines.findLast((line) => /^\w*Error\b/.test(line));
  if (error === undefined) return undefined;
  const frames = Array.from(report.matchAll(FRAME), ([, file, line, column]) =>
    files.find(file, line, Number(column)),
  );
  const source =
    frames.find((frame) => frame && !/^knight-judge|(^|\/)node_modules\//.test(frame.place)) ??
    (header?.[1] ? files.find(header[1], header[2], WHOLE_LINE) : undefined);
  return shorten(files.named(error.trim()), 200) + (source ? ` (${source.place})` : "");
}
