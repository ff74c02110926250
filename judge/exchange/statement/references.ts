// The files that a statement, or a file that it takes in, refers to.
import { dirname, extname, isAbsolute, join, normalize } from "node:path";
import { unescape } from "node:querystring";
import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";

export interface FileReference {
  /** This is the reference as it was written. */
  readonly typed: string;
  /** They start at the statement's folder. The first that exists is meant. */
  readonly paths: readonly string[];
  /** It is read as LaTeX, whatever it is called. */
  readonly isTex?: boolean;
}

const LINKING = ["src", "href", "xlink:href", "poster", "data", "background"];
const IN_STYLE = /(?:url\(|@import\s+(?=["']))\s*(?:"([^"]*)"|'([^']*)'|([^\s()]+))/g;

function urlsInStyle(css: string): string[] {
  return Array.from(css.replace(/\/\*[^]*?(\*\/|$)/g, "").matchAll(IN_STYLE), ([, a, b, c]) => a ?? b ?? c);
}

function urlsInHtml(html: string): string[] {
  const urls: string[][] = [];
  let tag = "";
  const parser = new Parser({
    onopentagname: (name) => (tag = name),
    onclosetag: () => (tag = ""),
    ontext: (text) => tag === "style" && urls.push(urlsInStyle(text)),
    onattribute(name, value) {
      if (LINKING.includes(name)) urls.push([value]);
      if (name === "style") urls.push(urlsInStyle(value));
      if (name === "srcset") urls.push(value.split(",").map((each) => each.trim().split(/\s/)[0]));
    },
  });
  parser.end(html);
  return urls.flat();
}

function urlsInMarkdown(text: string): string[] {
  // CommonMark would take a footnote for the definition of a link.
  return urlsInHtml(new MarkdownIt({ html: true }).render(text.replace(/^ {0,3}\[\^[^\]\n]+\]:/gm, "")));
}

const URL_FINDERS = new Map([
  [".md", urlsInMarkdown],
  [".html", urlsInHtml],
  [".htm", urlsInHtml],
  [".svg", urlsInHtml],
  [".css", urlsInStyle],
]);

const pathFrom = (folder: string, path: string): string =>
  isAbsolute(path) ? normalize(path) : join(folder, path);

function fromUrl(url: string, folder: string): FileReference[] {
  const path = unescape(url.trim().replace(/[?#][^]*/, ""));
  // A statement that was LaTeX may name a picture without its ending.
  const paths = (extname(path) ? [""] : PICTURES).map((ending) => pathFrom(folder, path) + ending);
  return /^([a-z][a-z\d+.-]*:|\/\/|$)/i.test(path) ? [] : [{ typed: path, paths }];
}

/** An escaped sign, which is kept, or what LaTeX does not obey. */
const UNREAD_TEX =
  /(\\[\\%])|%.*\n?|\\begin\{(verbatim|Verbatim|lstlisting|minted|comment)\*?\}[^]*?(?:\\end\{\2\*?\}|$)|\\verb\*?([^a-z]).*?\3|\\iffalse\b[^]*?(?:\\else\b|\\fi\b|$)|\\endinput\b[^]*/g;
const OPTIONS = String.raw`\*?\s*(?:\[(?:[^\]{}]|\{[^{}]*\})*\]\s*)*`;
const ARGUMENT = String.raw`\{((?:[^{}]|\{[^{}]*\})*)\}\s*`;
/** They are in the order in which pdfLaTeX tries them. */
const PICTURES = ["", ".pdf", ".png", ".jpg", ".jpeg", ".PDF", ".PNG", ".JPG", ".JPEG", ".eps"];
const SOURCES = [".tex", ""];

/** `before` is what an argument in front of the file's name is. */
const TEX_COMMANDS: readonly {
  names: string;
  endings: string[];
  before?: "folder" | "other";
  isTex?: true;
}[] = [
  { names: "includegraphics|includepdf", endings: PICTURES },
  { names: "illustration", endings: PICTURES, before: "other" },
  { names: "includesvg", endings: ["", ".svg"] },
  { names: "input|include|subfile|includestandalone|InputIfFileExists", endings: SOURCES, isTex: true },
  { names: "(?:sub)?(?:import|inputfrom|includefrom)", endings: SOURCES, before: "folder", isTex: true },
  { names: "lstinputlisting|verbatiminput|VerbatimInput|pgfplotstableread", endings: ["", ".tex"] },
  { names: String.raw`addplot3?\+?${OPTIONS}(?:table|file)`, endings: [""] },
  { names: "inputminted", endings: [""], before: "other" },
];

/** Reads the files of one statement in turn, since one may say where another's pictures are. */
export class ReferenceReader {
  readonly #pictureFolders: string[] = [];

  #inTex(source: string, folder: string): FileReference[] {
    const text = source.replace(UNREAD_TEX, "$1").replace(/\\input\s+([^\s{}\\]+)/g, "\\input{$1}");
    const found = (command: string): string[][] =>
      Array.from(text.matchAll(new RegExp(`\\\\${command}`, "g")), (match) => match.slice(1));
    for (const [list] of found(String.raw`graphicspath\s*${ARGUMENT}`))
      this.#pictureFolders.push(...(list.match(/[^{}\s][^{}]*/g) ?? []));
    const files = TEX_COMMANDS.flatMap(({ names, endings, before, isTex }) =>
      found(`(?:${names})${OPTIONS}${before ? ARGUMENT : "()"}${ARGUMENT}`).map(([first, name]) => {
        const typed = pathFrom(before === "folder" ? first : "", name.replace(/[{}"]/g, "").trim());
        const folders = ["", folder, ...(endings === PICTURES ? this.#pictureFolders : [])];
        const paths = folders.flatMap((each) => endings.map((ending) => pathFrom(each, typed) + ending));
        return { typed, paths, isTex };
      }),
    );
    return [...files, ...found(`href${OPTIONS}${ARGUMENT}`).flatMap(([url]) => fromUrl(url, ""))];
  }

  /** `read` is called only for a kind of file that can refer to others. */
  referencesIn(file: string, read: () => string, isTex = extname(file) === ".tex"): FileReference[] {
    if (isTex) return this.#inTex(read(), dirname(file));
    const urls = URL_FINDERS.get(extname(file).toLowerCase())?.(read()) ?? [];
    return urls.flatMap((url) => fromUrl(url, dirname(file)));
  }
}
