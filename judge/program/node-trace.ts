// Traces are mapped here, after a failure, because --enable-source-maps would slow every run.
import { readFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { shorten } from "../core/visible.ts";
import { isFile } from "../store/files.ts";

interface Bundle {
  readonly folder: string;
  readonly main: string;
}

interface SourceLine {
  readonly place: string;
  readonly column: number;
  readonly text: string;
}

export const SOURCE_MAP = "source-map.json";

const BUNDLE = "<bundle>";
const WHOLE_LINE = 1e9;
/** What Node prints above an uncaught error: the place, the line of code and a caret. */
const HEADER = /^(?:<bundle>:(\d+)|node:\S+:\d+)\n.*\n(?: *\^*\n)?\n?/gm;
const FRAME = /<bundle>:(\d+):(\d+)/g;
const TRAILER = /\n*^Node\.js v\d.*\n?$/m;

function withBundleNamed({ folder, main }: Bundle, stderr: string): string {
  const path = join(folder, main);
  return stderr.replaceAll(pathToFileURL(path).href, BUNDLE).replaceAll(path, BUNDLE);
}

function sourceFinder({ folder }: Bundle): (line: string, column: number) => SourceLine | undefined {
  const path = join(folder, SOURCE_MAP);
  let map: SourceMap | undefined;
  return (line, column) => {
    if (!isFile(path)) return undefined;
    map ??= new SourceMap(JSON.parse(readFileSync(path, "utf8")) as SourceMapPayload);
    const entry = map.findEntry(Number(line) - 1, column - 1);
    if (!("originalSource" in entry) || entry.generatedLine !== Number(line) - 1) return undefined;
    const { sources, sourcesContent } = map.payload;
    const text = sourcesContent[sources.indexOf(entry.originalSource)]?.split("\n")[entry.originalLine] ?? "";
    return {
      place: `${entry.originalSource}:${entry.originalLine + 1}`,
      column: entry.originalColumn + 1,
      text,
    };
  };
}

/** Stderr with the bundle's places turned into the source's, and Node's own frames left out. */
export function traceToSource(bundle: Bundle, stderr: string): string {
  const find = sourceFinder(bundle);
  return withBundleNamed(bundle, stderr)
    .replace(HEADER, (_whole, line: string | undefined) => {
      const source = line === undefined ? undefined : find(line, WHOLE_LINE);
      return source ? `${source.place}: ${shorten(source.text.trim(), 200)}\n` : "";
    })
    .replace(FRAME, (whole, line: string, column: string) => {
      const source = find(line, Number(column));
      return source ? `${source.place}:${source.column}` : whole;
    })
    .replace(/^ +at .*(node:|<bundle>).*?( \{)?\n/gm, (_whole, _kind, brace: string | undefined) =>
      brace ? "{\n" : "",
    )
    .replace(TRAILER, "\n");
}

/** The uncaught error that ended a run, and the first place in the user's source on its way. */
export function nodeError(bundle: Bundle, stderr: string): string | undefined {
  if (!TRAILER.test(stderr)) return undefined;
  const text = withBundleNamed(bundle, stderr);
  const header = [...text.matchAll(HEADER)].at(-1);
  const report = header ? text.slice(header.index + header[0].length) : text;
  const lines = report.split("\n").filter((line) => line.trim() !== "");
  const error = header ? lines[0] : lines.findLast((line) => /^\w*Error\b/.test(line));
  if (error === undefined) return undefined;
  const find = sourceFinder(bundle);
  const frames = Array.from(report.matchAll(FRAME), ([, line, column]) => find(line, Number(column)));
  const source =
    frames.find((frame) => frame && !frame.place.startsWith("knight-judge")) ??
    (header?.[1] ? find(header[1], WHOLE_LINE) : undefined);
  return shorten(error.trim(), 200) + (source ? ` (${source.place})` : "");
}
