// The commands of LaTeX that statements use, with those of the ICPC's problemtools and of Polygon's olymp.sty.
import { colorOf, GAP, lengthOf, linked, plainText, type Image, type Node, type Style } from "../nodes.ts";
import type { Meaning, Reader, Switch } from "./reader.ts";
import { ACCENTS, byName, SIGNS } from "./signs.ts";
import { isCommand, texOf, type Token } from "./tokens.ts";

/** They are in the order in which pdfLaTeX tries them. */
const PICTURES = ["", ".pdf", ".png", ".jpg", ".jpeg", ".PDF", ".PNG", ".JPG", ".JPEG", ".svg"];

/** These name a section, as a command or as an environment. */
export const SECTIONS = byName<(reader: Reader) => string>({
  "Input InputFile": ({ words }) => words.input,
  "Output OutputFile": ({ words }) => words.output,
  Interaction: ({ words }) => words.interaction,
  "Scoring Subtasks": () => "Scoring",
  "Note Notes": () => "Notes",
  Constraints: () => "Constraints",
  "Example Examples": () => "Examples",
  "Explanation Explanations": () => "Explanation",
});

export function section(reader: Reader, name: string): Node {
  return { kind: "heading", level: 2, children: [reader.text(SECTIONS.get(name)!(reader))] };
}

/** Gives text that keeps its lines and spaces, though its commands are obeyed. */
export function codeOf(tokens: readonly Token[]): string {
  return tokens
    .map((token, at) => {
      const { kind, text } = token;
      if (kind === "command") return text === "\\" || text === "newline" ? "\n" : (SIGNS.get(text) ?? "");
      if (kind === "space" && isCommand(tokens[at - 1], "\\")) return "";
      return kind === "sign" ? text.replace(/[{}$]/, "").replace("~", " ") : text;
    })
    .join("")
    .replace(/^[ \t]*\n/, "");
}

/** A command's shape has a letter for each argument that is not shown: o for one that is optional, and m for another. */
export function skip({ stream }: Reader, shape: string): void {
  stream.takeSign("*");
  for (const letter of shape) {
    if (letter === "o") stream.option();
    else stream.argument();
  }
}

const dropping =
  (shape: string, left: Node | Node[] = []): Meaning =>
  (reader) => {
    skip(reader, shape);
    return left;
  };

const keeping =
  (shape: string): Meaning =>
  (reader) => {
    skip(reader, shape);
    return reader.argument();
  };

const styled =
  (style: Style): Meaning =>
  (reader) => {
    const { isMono } = reader;
    reader.isMono ||= style === "mono";
    const children = reader.argument();
    reader.isMono = isMono;
    return { kind: "style", style, children };
  };

const heading =
  (level: number): Meaning =>
  (reader) => {
    skip(reader, "o");
    const children = reader.argument();
    reader.lastNumber = plainText(children);
    return { kind: "heading", level, children };
  };

function image({ stream, pictureFolders }: Reader, settings: string): Image {
  const typed = stream.word().replace(/[{}"]|\\(?=_)/g, "");
  const valueOf = (key: string): string | undefined =>
    new RegExp(`(?:^|,)\\s*${key}\\s*=([^,]*)`).exec(settings)?.[1];
  // Neither a page nor Typst shows EPS, but such a picture often has a twin.
  const name = typed.replace(/\.eps$/i, "");
  return {
    kind: "image",
    typed,
    paths: pictureFolders.flatMap((folder) => [
      ...PICTURES.map((ending) => folder + name + ending),
      folder + typed,
    ]),
    description: "",
    width: lengthOf(valueOf("width")),
    height: lengthOf(valueOf("height")),
    scale: Math.min(100, Math.abs(Number(valueOf("scale")))) || 1,
    page: Math.trunc(Number(valueOf("page"))) || undefined,
    place: stream.place,
  };
}

function caption(reader: Reader): Node {
  const isNumbered = !reader.stream.takeSign("*");
  const { float, counts, words } = reader;
  reader.stream.option();
  let start = "";
  if (float === "subfigure") {
    const letter = String.fromCharCode(97 + (reader.subfigures++ % 26));
    [reader.lastNumber, start] = [`${counts.figure + 1}${letter}`, `(${letter}) `];
  } else if (isNumbered) {
    reader.lastNumber = String(++counts[float]);
    start = `${words[float]} ${reader.lastNumber}: `;
  }
  return { kind: "block", role: "caption", children: [reader.text(start), ...reader.argument()] };
}

function colored({ stream }: Reader): Node & { children: Node[] } {
  const model = texOf(stream.option() ?? []);
  const name = stream.word();
  return {
    kind: "color",
    color: colorOf(model === "HTML" ? `#${name}` : name.split("!")[0]) ?? "#000",
    children: [],
  };
}

function reference(reader: Reader, name: string): Node[] {
  const node = reader.text(reader.stream.word());
  reader.references.push(node);
  return name === "eqref" ? [reader.text("("), node, reader.text(")")] : [node];
}

function listing(reader: Reader, name: string): Node[] {
  skip(reader, name === "inputminted" ? "om" : "o");
  const source = reader.stream.open([reader.stream.word()]);
  return source ? [{ kind: "listing", text: source.text, place: source.placeOf(1) }] : [];
}

function accented(reader: Reader, name: string): Node {
  const letter = plainText(reader.argument()).replace("ı", "i");
  return reader.text(letter === "" ? name : (letter + ACCENTS.get(name)).normalize());
}

export const COMMANDS = byName<Meaning>({
  "problemname title": heading(1),
  "section chapter": heading(2),
  "subsection subsubsection paragraph subparagraph": heading(3),
  [[...SECTIONS.keys()].join(" ")]: section,
  [[...ACCENTS.keys()].join(" ")]: accented,
  textbf: styled("bold"),
  "emph textit textsl": styled("italic"),
  "texttt t": styled("mono"),
  "underline uline ul": styled("underline"),
  "sout st": styled("strike"),
  textsuperscript: styled("sup"),
  textsubscript: styled("sub"),
  textsc: styled("caps"),
  "text textrm textsf textnormal textup textmd mbox hbox fbox pandocbounded": keeping(""),
  "makebox framebox": keeping("oo"),
  "scalebox rotatebox colorbox foreignlanguage": keeping("om"),
  raisebox: keeping("moo"),
  resizebox: keeping("mm"),
  parbox: keeping("ooom"),
  multirow: keeping("omomo"),
  "makecell shortstack thead": keeping("o"),
  enquote: (reader) => [reader.text("“"), ...reader.argument(), reader.text("”")],
  centerline: (reader) => ({ kind: "block", role: "center", children: reader.argument() }),
  textcolor: (reader) => ({ ...colored(reader), children: reader.argument() }),
  footnote: (reader, name) => ({ kind: "footnote", children: [keeping("o")(reader, name)].flat() }),
  epigraph: (reader) => ({
    kind: "block",
    role: "quote",
    children: [...reader.argument(), GAP, reader.text("— "), ...reader.argument()],
  }),
  url({ stream }) {
    const text = stream.word();
    return linked(text, [{ kind: "code", text, place: stream.place }]);
  },
  href: (reader) => linked(reader.stream.word(), reader.argument()),
  lstinline: ({ stream }) => ({ kind: "code", text: codeOf(stream.argument()), place: stream.place }),
  "lstinputlisting verbatiminput VerbatimInput inputminted": listing,
  "( [": (reader, name) =>
    reader.formula((token) => isCommand(token, name === "(" ? ")" : "]"), `\\${name}`, name === "["),
  "ensuremath num numprint": ({ stream }) => ({
    kind: "formula",
    tex: stream.word(),
    isDisplayed: false,
    place: stream.place,
  }),
  "char symbol"(reader, name) {
    const { stream } = reader;
    const typed = name === "symbol" ? stream.word() : (stream.take()?.text ?? "");
    const [, code, rest] = /^(\d{1,5}|`.) ?([^]*)/.exec(typed) ?? ["", "`", typed];
    return reader.text((code.startsWith("`") ? code.slice(1) : String.fromCodePoint(Number(code))) + rest);
  },
  xspace(reader) {
    const token = reader.stream.peek();
    return token && /^[\p{L}\p{N}($]/u.test(token.text) ? reader.text(" ") : [];
  },
  "includegraphics includesvg"(reader) {
    reader.stream.takeSign("*");
    return image(reader, texOf(reader.stream.option() ?? []));
  },
  illustration(reader) {
    const width = lengthOf(`${reader.stream.word()}\\textwidth`);
    const picture = image(reader, "width=\\textwidth");
    const credit: Node = { kind: "style", style: "small", children: reader.argument() };
    return { kind: "block", role: "aside", width, children: [picture, reader.text("\n"), credit] };
  },
  graphicspath({ stream, pictureFolders }) {
    pictureFolders.push(...(stream.word().match(/[^{}\s][^{}]*/g) ?? []).slice(0, 20));
    return [];
  },
  "caption subcaption": caption,
  captionof(reader) {
    reader.float = reader.stream.word() === "table" ? "table" : "figure";
    return caption(reader);
  },
  "subfigure subfloat"(reader) {
    const children = reader.nodesOf(reader.stream.option() ?? []);
    const under: Node = { kind: "block", role: "caption", children };
    return { kind: "column", width: undefined, children: [...reader.argument(), under] };
  },
  label({ stream, labels, lastNumber }) {
    labels.set(stream.word(), lastNumber);
    return [];
  },
  "ref eqref autoref cref Cref": reference,
  exmp: ({ stream }) => ({
    kind: "sample",
    place: stream.place,
    input: codeOf(stream.argument()),
    output: codeOf(stream.argument()),
  }),
  exmpfile: dropping("mm", { kind: "samples", isAll: false }),
  nextsample: () => ({ kind: "samples", isAll: false }),
  remainingsamples: () => ({ kind: "samples", isAll: true }),
  "par medskip bigskip smallskip newpage clearpage item": () => GAP,
  pagebreak: dropping("o", GAP),
  "\\ linebreak": dropping("o", { kind: "break" }),
  newline: () => ({ kind: "break" }),
  "hrule hrulefill": () => ({ kind: "rule" }),
  "vskip hskip kern"({ stream }) {
    const token = stream.next();
    const text = token?.text.replace(/^-?[\d.]+ ?[a-z]{2}/, " ") ?? "";
    if (token) stream.push([{ ...token, text }]);
    return [];
  },
  "hspace phantom hphantom": (reader, name) => dropping("m", reader.text(" "))(reader, name),
  "vspace vphantom documentclass usepackage pagestyle thispagestyle author date noalign selectlanguage captionsetup lstset hypersetup usetikzlibrary enlargethispage needspace rowcolor cellcolor":
    dropping("om"),
  "setlength addtolength setcounter addtocounter rule fontsize": dropping("omm"),
  definecolor: dropping("mmm"),
});

const switchTo =
  (style: Style): Switch =>
  () => ({ kind: "style", style, children: [] });

export const SWITCHES = byName<Switch>({
  "bf bfseries": switchTo("bold"),
  "it em itshape sl slshape": switchTo("italic"),
  "tt ttfamily": switchTo("mono"),
  "sc scshape": switchTo("caps"),
  "small footnotesize scriptsize tiny": switchTo("small"),
  "rm rmfamily normalfont upshape mdseries": () => undefined,
  centering: () => ({ kind: "block", role: "center", children: [] }),
  raggedleft: () => ({ kind: "block", role: "right", children: [] }),
  color: colored,
});
