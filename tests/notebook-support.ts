// These make notebooks and typed answers as Jupyter, Moodle and Canvas save them.
import { languagesWith } from "../judge/languages/index.ts";
import { readHandIn } from "../judge/workflows/class/hand-in.ts";

export const LANGUAGES = languagesWith({ languages: [] });

export const markdown = (source) => ({ cell_type: "markdown", metadata: {}, source });
export const codeCell = (text, outputs = []) => ({
  cell_type: "code",
  execution_count: 1,
  metadata: {},
  outputs,
  source: text.split(/(?<=\n)/),
});

/** A string stands for a cell of code. */
export const notebook = (
  cells,
  metadata: object = { kernelspec: { name: "python3", display_name: "Python 3" } },
) =>
  JSON.stringify(
    {
      cells: cells.map((cell) => (typeof cell === "string" ? codeCell(cell) : cell)),
      metadata,
      nbformat: 4,
      nbformat_minor: 4,
    },
    null,
    1,
  );

export const moodlePage = (body) =>
  `<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>${body}</body></html>`;
export const canvasPage = (body) =>
  `<!DOCTYPE html>\n<html>\n<head>\n  <title>Task 9: student-a</title>\n</head>\n<body>\n<h1>Task 9: student-a</h1>\n<div style="width: 600px;">\n  ${body}\n</div>\n</body>\n</html>\n`;

export const escaped = (code) =>
  code.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
export const pre = (code) => `<pre>${escaped(code)}</pre>`;
export const paragraphs = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => `<p>${escaped(line).replaceAll("  ", "&nbsp; ") || "&nbsp;"}</p>`)
    .join("\n");

export const uploadsOf = (files) =>
  Object.entries<string | Buffer>(files).map(([path, body]) => ({
    path,
    size: body.length,
    read: async () => Buffer.from(body),
  }));

export const handInOf = (files, mayBeRenamed = false) =>
  readHandIn(uploadsOf(files), LANGUAGES, mayBeRenamed);

/** Gives a source's code, less the marks of its cells and its blank lines. */
export const codeOf = ({ text = "" }) => text.replace(/^(?:(?:#|\/\/) --- .*|\s*)\n/gm, "");
