// A statement may take its bounds from `input`. Then it cannot give them to `input`.
import { listNames } from "../../core/names.ts";
import { readStatement, type Statement } from "../../statement/index.ts";
import { withoutPlaceholders } from "../statement/placeholders/without.ts";

/** Its sections are read without the placeholders, and its Markdown keeps them. */
export function readUnfilled(text: string, fileName: string): Statement {
  const whole = readStatement(text, fileName);
  const unfilled = withoutPlaceholders({ text, kind: fileName.endsWith(".tex") ? "tex" : "md" });
  // Other words in double braces are the statement's own, as in a page that was made from a template.
  const bounds = unfilled.placeholders.filter((name) => /\.(min|max)$|^(constraints|subtasks)$/.test(name));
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
