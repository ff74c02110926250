// YAML can shorten a sample without complaint: a row that starts with # may be a comment, a row of
// three dots the document's end, and without a | the rows are joined into one line.
import { isMap, isScalar, isSeq, type Node, type Scalar } from "yaml";
import { UsageError } from "../core/errors.ts";
import { quote } from "../core/visible.ts";
import type { YamlFile } from "./yaml-file.ts";

const HOW = 'Write "|" after the colon, and indent every row below it alike.';

function looksLikeRow(comment: string, rows: readonly string[]): boolean {
  if (/^\S( \S)+$/.test(comment)) return !/^# [\p{L}\d]$/u.test(comment);
  if (/\s/.test(comment)) return false;
  // A lone # and a long rule are common in comments, and so is a word.
  const ordinary = /^#$|^#[#=*-]{9,}$|^#+\p{L}{3,}:?$/u.test(comment);
  return !ordinary || rows.some((row) => row.length === comment.length && !/^[\d\s]*$/.test(row));
}

/** Looks at the blank lines and comments from `offset` up to the next thing that YAML reads. */
function refuseLostRows(file: YamlFile, offset: number, text: Scalar): void {
  const rows = String(text.value).split("\n");
  const skipped = /\s*?(#[^\n]*|^(?:\.\.\.|---)(?=\s|$))/my;
  skipped.lastIndex = offset;
  for (let match; (match = skipped.exec(file.text));) {
    const row = match[1].trimEnd();
    const isComment = row.startsWith("#");
    if (isComment && !looksLikeRow(row, rows)) continue;
    const taken = isComment ? "a comment" : "the end of the document";
    throw new UsageError(
      `YAML takes ${quote(row)} for ${taken}, so the sample would lose it.\n${HOW} If it is no row, remove it.`,
      file.placeAt(skipped.lastIndex - 1),
    );
  }
}

function guardText(file: YamlFile, key: Node, text: Scalar): void {
  if (!key.range || !text.range) return;
  const [start, end] = text.range;
  refuseLostRows(file, key.range[1] + 1, text);
  refuseLostRows(file, end, text);
  const typedRows =
    file.text.slice(start, end).trim().split("\n").length - (text.type === "BLOCK_FOLDED" ? 1 : 0);
  const joined = text.type !== "BLOCK_LITERAL" && typedRows > String(text.value).trim().split("\n").length;
  if (joined && !(text.type === "QUOTE_DOUBLE" && file.text.slice(start, end).includes("\\n"))) {
    throw new UsageError(`YAML would join these rows into one line.\n${HOW}`, file.placeAt(key.range[0]));
  }
}

export function guardSamples(file: YamlFile): void {
  const { value: samples, found } = file.locate(["samples"]);
  for (const sample of found && isSeq(samples) ? samples.items : []) {
    for (const { key, value } of isMap(sample) ? sample.items : []) {
      if (isScalar(key) && isScalar(value)) guardText(file, key, value);
    }
  }
}
