import { basename, dirname, extname, join } from "node:path";
import { YamlFile } from "../../problem/yaml-file.ts";
import { markdownFromLatex } from "../../statement/index.ts";
import { pathIn, type PolygonReading } from "./reading.ts";
import { elementsAt } from "./xml.ts";

/** The files of statement-sections/, and their headings. */
const SECTIONS = [
  { file: "legend", heading: "" },
  { file: "input", heading: "Input" },
  { file: "output", heading: "Output" },
  { file: "interaction", heading: "Interaction" },
  { file: "scoring", heading: "Scoring" },
  { file: "notes", heading: "Notes" },
];

const PICTURE = /\.(png|jpe?g|svg|gif|eps)$/i;

/** Gives the statement less its frame and its examples, which are the samples. */
function bodyOf(tex: string): string {
  return tex
    .replace(/^[^]*?\\begin\{problem\}.*/, "")
    .replace(/\\end\{problem\}[^]*|^\\Examples?\b/gm, "")
    .replace(/\\begin\{(example\w*)\}[^]*?(\\end\{\1\}|$)/g, "");
}

/** Polygon names a language in English, as in russian. */
function codeOf(language: string): string | undefined {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const letters = "abcdefghijklmnopqrstuvwxyz".split("");
  const code = letters
    .flatMap((a) => letters.map((b) => a + b))
    .find((each) => names.of(each)?.toLowerCase() === language);
  return code && Intl.getCanonicalLocales(code)[0];
}

function textIn(reading: PolygonReading, language: string, tex: string | undefined): string {
  const { tree } = reading;
  const read = (file: string): string => YamlFile.readText(tree.use(file), file);
  const sections = SECTIONS.flatMap(({ file, heading }) => {
    const path = `statement-sections/${language}/${file}.tex`;
    const text = tree.has(path) ? read(path).trim() : "";
    return text && `${heading && `\\section{${heading}}\n`}${text}\n\n`;
  }).join("");
  // The notes explain the samples, so they follow them.
  return markdownFromLatex(sections || (tex === undefined ? "" : bodyOf(read(tex)))).replace(
    /^## Notes$/m,
    "{{samples}}\n\n$&",
  );
}

/** Each statement becomes Markdown beside problem.yaml, and its original is kept. Returns the title. */
export function readStatements(reading: PolygonReading): string | undefined {
  const { problem, tree, draft } = reading;
  const languageOf = ({ attributes }: { attributes: ReadonlyMap<string, string> }): string =>
    attributes.get("language") ?? "";
  const titles = new Map(
    elementsAt(problem, "names/name").map((name) => [languageOf(name), name.attributes.get("value")]),
  );
  const files = elementsAt(problem, "statements/statement")
    .map((statement) => ({ language: languageOf(statement), path: pathIn(statement) }))
    .filter(({ path }) => tree.has(path));
  const all = [
    ...files.map(({ language }) => language),
    ...tree.children("statement-sections").map((each) => basename(each)),
  ];
  const languages = [...new Set(all)]
    .filter((name) => /^\w+$/.test(name))
    .toSorted((a, b) => Number(b === "english") - Number(a === "english"));
  const title = titles.get("english") ?? [...titles.values()].at(0);
  let isFirst = true;
  for (const language of languages) {
    const own = files.filter((file) => file.language === language).map(({ path }) => path);
    const tex = own.find((path) => path.endsWith(".tex"));
    const text = textIn(reading, language, tex);
    const code = isFirst ? undefined : (codeOf(language) ?? language);
    if (text !== "") {
      const heading = `# ${titles.get(language) ?? title ?? draft.id}\n\n`;
      draft.add(
        "problems",
        code === undefined ? "statement.md" : `statement.${code}.md`,
        Buffer.from(`${heading}${text}\n`),
      );
      isFirst = false;
    }
    for (const path of own)
      draft.add("problems", join("statements", language, `problem${extname(path)}`), tree.use(path));
    for (const file of [
      ...tree.below(`statement-sections/${language}`),
      ...(tex ? tree.below(dirname(tex)) : []),
    ]) {
      if (PICTURE.test(file)) draft.add("problems", basename(file), tree.use(file));
      // These only say again what the statement and the samples say.
      else if (/^(example\.\d+|name\.tex$|problem-properties\.json$)/.test(basename(file))) tree.use(file);
    }
  }
  return title;
}
