// problem.yaml is the user's own, so new keys go in as text, and the file is read back.
import { isDeepStrictEqual } from "node:util";
import { UsageError } from "../core/errors.ts";
import { guardSamples } from "./sample-guard.ts";
import { YamlFile } from "./yaml-file.ts";

function dataOf(text: string): Record<string, unknown> | undefined {
  try {
    const file = new YamlFile(text.replace(/\r\n?/g, "\n").replace(/(?<=[^\n])$/, "\n"), "problem.yaml");
    guardSamples(file);
    return file.data() as Record<string, unknown>;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/**
 * Adds top-level keys, and changes no other byte. They go last, or else first, and a key that is there with no value is
 * filled in its place. It gives undefined where none of that reads back as it should.
 */
export function addKeys(whole: string, keys: string): string | undefined {
  const mark = whole.startsWith("\ufeff") ? "\ufeff" : "";
  let text = whole.slice(mark.length);
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const indent = /^( *)[\w"']/m.exec(text)?.[1] ?? "";
  // A comment goes with the key below it.
  for (const piece of keys.split(/^(?=[\w#])(?<!^#.*\n)/m)) {
    const [old, added] = [dataOf(text), dataOf(piece) ?? {}];
    const [key] = Object.keys(added);
    const lines = piece.replace(/^(?=.)/gm, indent).replaceAll("\n", newline);
    const end = text === "" ? "" : /[\r\n]$/.test(text) ? newline : newline + newline;
    const tried = [
      text + end + lines,
      text.replace(/^ *[\w"']/m, (start) => lines + start),
      text.replace(
        new RegExp(`^${indent}${key}:.*`, "m"),
        (line) => line + newline + lines.slice(lines.indexOf(newline) + newline.length).trimEnd(),
      ),
    ];
    const edited = tried.find(
      (each) => old && !old[key] && isDeepStrictEqual(dataOf(each), { ...old, ...added }),
    );
    if (edited === undefined) return undefined;
    text = edited;
  }
  return mark + text;
}
