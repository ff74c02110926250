// A statement in any form, as Markdown.
import { roleOf } from "../sections/roles.ts";
import { fromCopied } from "./copied.ts";
import { fromHtml } from "./html.ts";
import { markdownFromLatex } from "./latex.ts";
import { plainMarkdown } from "./markdown.ts";
import { shortened, SHORTENED } from "./shorten.ts";
import type { Document } from "./write.ts";

const PAGE = /^\s*(?:<!--[^>]*>\s*){0,5}<(?:!doctype html|html|head|body|\?xml)/i;
const TAGS = /<\/(?:p|div|h[1-6]|pre|li)>/i;
const LATEX = /\\problemname\b|\\begin\{(?:problem|document|Input)\}|\\(?:sub)?section\*?\{|\\InputFile\b/;
const HEADING = /^(?:#{1,6} ?(.{1,100})|(?:\*\*|__)(.{1,100}?)(?:\*\*|__).*|(.{1,100})\n(?:---+|===+) *)$/gm;
const KEPT_IN_MARKDOWN = /^#+ .{1,100}$|^```[^]*?(?:^```|(?![^]))/gm;
const KEPT_IN_LATEX =
  /\\section\*?\{[^{}]{1,100}\}|\\begin\{(?:In|Out)put\}|\\(?:In|Out)putFile|\\exmp\{[^{}\\$]*\}\{[^{}\\$]*\}|\\begin\{verbatim\}[^]*?(?:\\end\{verbatim\}|$)/g;

/** A line of a sample may start with #, so only a known heading shows that a text is Markdown. */
function hasMarkdown(text: string): boolean {
  if (/^ {0,3}```/m.test(text)) return true;
  let count = 0;
  for (const [, marked, bold, underlined] of text.matchAll(HEADING)) {
    if (roleOf((marked ?? bold ?? underlined).replaceAll("*", ""))) return true;
    if (++count > 1000) break;
  }
  return false;
}

/** The content counts for more than the name, since people paste anything into a file of any name. */
function formOf(text: string, ending = ""): "html" | "latex" | "markdown" | "copied" {
  const hasTags = TAGS.test(text);
  if (PAGE.test(text) || (/^html?$/.test(ending) && /<[a-z]/i.test(text))) return "html";
  if (ending === "tex") return "latex";
  if (hasMarkdown(text)) return "markdown";
  if (LATEX.test(text)) return "latex";
  if (hasTags) return ending === "md" && !/^\s*</.test(text) ? "markdown" : "html";
  return ending === "md" && /^#+ \S/.test(text) ? "markdown" : "copied";
}

export function readDocument(source: string, fileName: string | undefined): Document {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const form = formOf(text, /\.(\w+)$/.exec(fileName ?? "")?.[1].toLowerCase());
  if (form === "html") return fromHtml(text);
  if (form === "copied") return fromCopied(text);
  const short = shortened(text, form === "latex" ? KEPT_IN_LATEX : KEPT_IN_MARKDOWN);
  const doubts = short === text ? [] : [SHORTENED];
  if (form === "latex") return { markdown: markdownFromLatex(short), doubts };
  const markdown = plainMarkdown(short);
  return { markdown, doubts, mayBeFlat: !/\$[^$\n]+\$|\^\{/.test(markdown) };
}
