import { basename, dirname, join } from "node:path";
import { isFile, readText } from "../store/files.ts";
import { stemOf } from "../store/paths.ts";
import { listFiles } from "../store/walk.ts";
import { languageOf, type Language } from "./languages.ts";

/** What a path holds, taken as a program. */
export interface Entry {
  readonly language: Language;
  readonly main: string;
  /** All that a folder holds; for a lone file, itself. */
  readonly files: readonly string[];
}

const MAIN_NAMES = ["main", "__main__", "index", "solution"];
const STARTS_HERE = /\b(int|void|fn|func)\s+main\s*\(|__main__/;

function filesAt(path: string): string[] {
  if (isFile(path)) return [path];
  return listFiles(path)
    .filter((file) => !file.includes("node_modules/"))
    .toSorted()
    .map((file) => join(path, file));
}

/** A source file, or a folder of them. Undefined if it is in no known language. */
export function entryAt(path: string, languages: readonly Language[]): Entry | undefined {
  const files = filesAt(path);
  const sources = files.filter((file) => languageOf(file, languages));
  const called = (name: string): string[] =>
    sources.filter((file) => dirname(file) === path && stemOf(file).toLowerCase() === name);
  const named = [...MAIN_NAMES, basename(path).toLowerCase()].flatMap(called);
  const main =
    sources.length <= 1
      ? sources[0]
      : (named[0] ?? sources.find((file) => STARTS_HERE.test(readText(file))) ?? sources[0]);
  const language = main === undefined ? undefined : languageOf(main, languages);
  return language && { language, main, files };
}
