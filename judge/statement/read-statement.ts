import { withoutFlattening } from "./document/flattened.ts";
import { readDocument } from "./document/index.ts";
import { readSections } from "./sections/index.ts";
import type { Statement } from "./statement.ts";

/** A part that is not found is empty. `LOOKED_FOR` in sections/roles.ts has the headings for a message. */
export function readStatement(text: string, fileName: string | undefined): Statement {
  const { markdown: whole, doubts, mayBeFlat } = readDocument(text, fileName);
  // People print statement.md in a terminal, which would obey these.
  const markdown = whole.replace(/(?![\n\t])\p{Cc}/gu, "");
  const sections = readSections(markdown);
  const statement = {
    ...sections,
    markdown: `${markdown.trimEnd()}\n`,
    doubts: [...new Set([...doubts, ...sections.doubts])],
  };
  return mayBeFlat ? withoutFlattening(statement) : statement;
}
