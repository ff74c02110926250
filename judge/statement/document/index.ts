// A statement in any form, as Markdown.
import { fromHtml } from "./html.ts";
import { markdownFromLatex } from "./latex.ts";
import { plainMarkdown } from "./markdown.ts";
import type { Document } from "./write.ts";

export function readDocument(source: string, fileName: string | undefined): Document {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const ending = /\.(\w+)$/.exec(fileName ?? "")?.[1].toLowerCase();
  if (ending === "tex" || /\\problemname|\\begin\{problem\}|\\section\*?\{/.test(text))
    return { markdown: markdownFromLatex(text), doubts: [] };
  if (ending === "html" || (ending !== "md" && /^\s*</.test(text))) return fromHtml(text);
  return { markdown: plainMarkdown(text), doubts: [] };
}
