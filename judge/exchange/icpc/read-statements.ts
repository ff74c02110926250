// An ICPC package's statements go beside problem.yaml, with all that they take in.
import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { cleanBytes } from "../../core/clean-text.ts";
import { readBytes } from "../../store/files.ts";
import { sizeOf } from "../draft.ts";
import { STATEMENT_NAME } from "./format.ts";
import { MOST_TEXT_BYTES, type IcpcReading } from "./reading.ts";

/** The folder beside problem.yaml for what a statement takes from elsewhere in its package. */
const BORROWED = "package";
const PRINTED = "problem.pdf";
const PROBLEM_NAME =
  /^(?:\\.|[^%\\\n])*?\\problemname\s*\{((?:\\.|[^\\{}]|\{(?:\\.|[^\\{}]|\{[^{}]*\})*\})*)\}/m;

/** Older statements are often in Latin-1. */
function textOf({ tree }: IcpcReading, file: string): string {
  const bytes = cleanBytes(readBytes(tree.use(file)), file);
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}

export function statementFolder({ tree }: Pick<IcpcReading, "tree">): string {
  return tree.below("statement").length > 0 ? "statement" : "problem_statement";
}

async function titleIn(tex: string): Promise<string | undefined> {
  const plain = /^%% *plainproblemname: *(.+)/m.exec(tex)?.[1];
  const found = PROBLEM_NAME.exec(tex);
  if (plain !== undefined || !found) return plain?.trim() || undefined;
  const title = /[\\${~\n]|--|``|''/.test(found[1])
    ? (await import("./latex-title.ts")).plainTitle(tex.slice(0, found.index + found[0].length))
    : found[1];
  return title.trim() || undefined;
}

/** An empty \problemname stands for the name in problem.yaml. */
async function withTitle(tex: string, title: string | undefined): Promise<string> {
  const empty = /\\problemname\s*\{\s*\}/;
  if (title === undefined || !empty.test(tex)) return tex;
  const { problemName } = await import("./latex-title.ts");
  return tex.replace(empty, () => problemName(title));
}

/** A path such as ../data/sample/1.png would lead out of the problem's folder, so that file is copied too. */
function withBorrowed({ tree, draft }: IcpcReading, text: string): string {
  return text.replace(/(?<=[{("])\.\.\/([\w./-]+)(?=[})" ])/g, (typed, path: string) => {
    const files = tree.files.filter((file) => file === path || file === path + extname(file));
    for (const file of files) draft.add("problems", `${BORROWED}/${file}`, tree.use(file));
    return files.length > 0 ? `${BORROWED}/${path}` : typed;
  });
}

/** The problem keeps no constants, so their values are put in. */
function filledTex({ fill = String }: IcpcReading, tex: string): string {
  return tex.replace(
    /(\\[A-Za-z]+)?\\constant\s*\{([\w.]+)\}/g,
    (typed, before: string | undefined, key: string) => {
      const value = fill(`{{${key}}}`);
      return value === `{{${key}}}` ? typed : before ? `${before} ${value}` : value;
    },
  );
}

/** Returns the title, which a legacy package may state only in a statement. */
export async function readStatements(
  reading: IcpcReading,
  listedTitle: string | undefined,
): Promise<string | undefined> {
  const { tree, draft, fill = String } = reading;
  const folder = statementFolder(reading);
  const files = tree.below(folder).flatMap((file) => {
    const name = file.slice(folder.length + 1);
    const isText = sizeOf(tree.path(file)) <= MOST_TEXT_BYTES;
    const [, language = "en", kind] = (isText && STATEMENT_NAME.exec(name)) || [];
    return name === "" || /^problem\.yaml(\/|$)/.test(name) ? [] : { file, name, language, kind, isText };
  });
  const names = new Map(reading.names);
  for (const { file, language } of files.filter((each) => each.kind === "tex" && !names.has(each.language))) {
    const named = await titleIn(filledTex(reading, textOf(reading, file)));
    if (named !== undefined) names.set(language, named);
  }
  const title = reading.title ?? names.get("en") ?? [...names.values()].at(0) ?? listedTitle;
  for (const { file, name, language, kind, isText } of files) {
    const own = names.get(language) ?? title;
    // Legacy's statement is the LaTeX. Markdown beside that is a by-product, and under our name it would count first.
    const isByProduct =
      folder === "problem_statement" &&
      files.some((each) => each.kind === "tex" && each.language === language);
    if (kind === "md" && !isByProduct) {
      const heading = `# ${own ?? draft.id}\n`;
      const text = withBorrowed(reading, fill(textOf(reading, file)));
      const place = language === "en" ? "statement.md" : `statement.${language}.md`;
      draft.add("problems", place, Buffer.from(text.startsWith(heading) ? text : `${heading}\n${text}`));
    } else if (isText && extname(name) === ".tex") {
      const tex = textOf(reading, file);
      const changed = withBorrowed(reading, await withTitle(filledTex(reading, tex), own));
      draft.add(
        "problems",
        name,
        changed === tex && isUtf8(readBytes(tree.path(file))) ? tree.use(file) : Buffer.from(changed),
      );
    } else draft.add("problems", name, tree.use(file));
  }
  // A package of DOMjudge may have only the printed statement, at its top.
  if (tree.has(PRINTED) && files.every(({ kind }) => kind === undefined))
    draft.add("problems", PRINTED, tree.use(PRINTED));
  return title;
}
