// A statement may take its bounds from `input`. Where there is no `input` yet, it does not say them.
import { listNames } from "../../core/names.ts";
import type { Problem } from "../../problem/problem.ts";
import { readStatement, type Statement } from "../../statement/index.ts";
import { fillPlaceholders } from "../statement/placeholders.ts";
import { withoutPlaceholders } from "../statement/placeholders/without.ts";

const kindOf = (fileName: string): "md" | "tex" => (fileName.endsWith(".tex") ? "tex" : "md");

/** A problem that has `input` is read as a contestant would see it, but for the subtasks, which bound only some cases. */
export function withOwnBounds(text: string, file: string, problem: Problem): string {
  if (!problem.input || !/\.(md|tex)$/.test(file)) return text;
  const source = {
    text: text.replace(/\{\{\s*subtasks\s*\}\}/g, ""),
    file,
    kind: kindOf(file),
    language: "en",
  };
  return fillPlaceholders(source, problem, (list) => list.replace(/^ *- /gm, "\n")).text;
}

/** Its sections are read without the placeholders, and its Markdown keeps them. */
export function readUnfilled(text: string, fileName: string): Statement {
  const whole = readStatement(text, fileName);
  // A page of megabytes is not searched for nothing.
  if (!/\.(min|max)\s*\}\}|constraints\s*\}\}/.test(text)) return whole;
  const unfilled = withoutPlaceholders({ text, kind: kindOf(fileName) });
  // Other words in double braces are the statement's own, as in a page that was made from a template.
  const bounds = unfilled.placeholders.filter((name) => /\.(min|max)$|^constraints$/.test(name));
  if (bounds.length === 0) return whole;
  const statement = readStatement(unfilled.text, fileName);
  const names = listNames(bounds.map((name) => `{{${name}}}`));
  const doubt = `The statement takes ${names} from problem.yaml, so it does not say those bounds. Write them in input yourself.`;
  return {
    ...statement,
    samples: whole.samples,
    markdown: whole.markdown,
    doubts: [...statement.doubts, doubt],
  };
}
