// Text that was copied from a browser, or typed with no markup, as Markdown.
import { isProse } from "../../input/headings.ts";
import { dataOf, type Lines } from "../../input/pasted-data.ts";
import { signatureIn } from "../sections/facts.ts";
import { partsOf } from "../sections/parts.ts";
import { roleOf, withoutButtons, type Role } from "../sections/roles.ts";
import { wordsFor } from "../sections/words.ts";
import { CLOSE, isKatex, OPEN, repairFor } from "./copied-formulas.ts";
import { answerIn, cutInTwo } from "./copied-samples.ts";
import { Flattened } from "./flattened.ts";
import { textWithFormulas } from "./html-inline.ts";
import { MOST_IN_SECTION, MOST_PROSE, SHORTENED } from "./shorten.ts";
import { escapeStart, escapeText, fence, formula, type Document } from "./write.ts";

interface Section {
  readonly role: Role;
  readonly heading: string;
  readonly lines: Lines;
}

const [MOST_LINES, MOST_SECTIONS] = [100_000, 1000];
const SIDE_BY_SIDE = "\uE004";
const END = new RegExp(`^${wordsFor("end")}$`);
const LIMIT = new RegExp(`^(?:${wordsFor("time")}|${wordsFor("memory")})`, "i");
const FRAME = new RegExp(`^${wordsFor("frame")}`, "i");
const NUMBERED = /^(?:[A-Z]\d?(?:\.| -|:)|Ex -|\d{1,4}\.|No\.\d+|Problem \w+[.:]) \S/;

function sectionsOf(lines: Lines): Section[] {
  const examples = lines.findIndex((line) => roleOf(line) === "samples");
  const marked = lines.map((line, at) => {
    if (line.length > 100) return line;
    const cells = line.split("\t");
    if (cells.length === 2 && roleOf(cells[0])?.endsWith("input") && roleOf(cells[1])?.endsWith("output"))
      return `Sample Input\n${SIDE_BY_SIDE}`;
    // Codeforces once had these two in lower case. Above its story, they name the streams.
    const isLabel =
      /^(?:in|out)put(?:Copy)?$/.test(line) && (line.endsWith("Copy") || (examples >= 0 && at > examples));
    return isLabel ? line[0].toUpperCase() + line.slice(1) : line;
  });
  return partsOf([{ kind: "text", text: marked.join("\n") }]).map(({ role, heading, blocks: [block] }) => {
    const own = block?.kind === "text" ? block.text.split("\n") : [];
    const end =
      heading === "" ? -1 : own.findIndex((line, at) => at > 0 && END.test(line.slice(0, 200).trim()));
    return { role, heading: withoutButtons(heading).trim(), lines: end < 0 ? own : own.slice(0, end) };
  });
}

/** The site's menus stand before the title, and the limits right after it. */
function withTitle(lines: Lines, next: Lines): { title?: string; rest: Lines } {
  const limit = [...lines, ...next.slice(0, 8)].findIndex((line) => LIMIT.test(line));
  const story = lines.findIndex((line) => line.length > 80 && isProse(line));
  const end = Math.min(...[limit, story, lines.length].filter((at) => at >= 0));
  const head = lines.slice(0, end).map((line) =>
    line
      .slice(0, 200)
      .replace(/\s(?:Editorial|解説)$/, "")
      .trim(),
  );
  const isTitle = (line: string): boolean =>
    line !== "" && line.length < 100 && !FRAME.test(line) && !/[.。:]$/.test(line);
  let at = head.findLastIndex((line) => isTitle(line) && NUMBERED.test(line));
  if (at < 0 && limit >= 0 && (story < 0 || limit < story)) at = head.findLastIndex(isTitle);
  // A line that ends with a space goes on with a formula.
  if (at < 0) at = head.findIndex((line) => line !== "");
  const isFound = at >= 0 && isTitle(head[at]) && (NUMBERED.test(head[at]) || !lines[at].endsWith(" "));
  return isFound ? { title: head[at], rest: lines.slice(at + 1) } : { rest: lines };
}

/** A limit's value may stand on the line after its label. */
function withLimitsJoined(lines: Lines): Lines {
  const isLabel = (line = ""): boolean => LIMIT.test(line) && !/\d/.test(line);
  return lines.flatMap((line, at) =>
    isLabel(lines[at - 1]) ? [] : isLabel(line) ? `${line} ${lines[at + 1] ?? ""}` : line,
  );
}

function plainSigns(text: string): string {
  return text
    .replace(/[⁻⁰¹²³⁴-⁹ⁿ]+/g, (digits) => `^{${digits.normalize("NFKC")}}`)
    .replace(/[₀-₉₊₋ᵢⱼₖₘₙ]+/g, (letters) => `_{${letters.normalize("NFKC")}}`)
    .replace(/[\u{1D400}-\u{1D7FF}ℎ０-９Ａ-Ｚａ-ｚ＜＞＝＋－｜]/gu, (sign) => sign.normalize("NFKC"))
    .replace(/[\u00a0\u2002-\u200a\u202f]/g, " ")
    .replace(/\n?(?:\ue020|\u0338)\n?=/g, "≠");
}

/** A line that a PDF or an editor wrapped goes on in the next. */
function unwrapped(text: string): string {
  return text.replace(/(?<=[^\n]{50}[^\s.:!?。])(?<!\S\) ?) ?\n(?=\S)/g, (gap, at: number) => {
    const [before, after] = [text.slice(at - 50, at), text.slice(at + gap.length, at + gap.length + 30)];
    const isOpen = /(?:[,≤<(]|\b(?:the|an?|of|and|or|to|in|is|are|with|integers?|contains?))$/.test(before);
    const isEntry = /^(?:[-*•]|\d+\.) /.test(after);
    return !isEntry &&
      isProse(before) &&
      (isOpen || (/^[a-z]+[ ,.]|^\(/.test(after) && !/^\S+ (?:is|consists|[<=])/.test(after)))
      ? " "
      : gap;
  });
}

/** Such a line has only names and dots. */
function isFormatLine(line: string): boolean {
  if (line.length > 300 || /[≤≥≦≧<>=≠ぁ-鿿]|\w[.:]$|^[-*•] /.test(line)) return false;
  const words = line.replace(/\uE002[^\uE003]*\uE003/g, " ").match(/[A-Za-z]{3,}(?![\w])/g) ?? [];
  return (
    words.filter((word) => /^[A-Z]?[a-z]+$/.test(word) && !/^(?:[lcv]?dots|query|case)$/i.test(word))
      .length === 0
  );
}

/** The cells of a grid's row have no space between them, and so a copy has each on a line. */
function withRows(format: string): string {
  const cell = String.raw`[A-Za-z]_\{[^{}\n]{2,12}\}`;
  const row = new RegExp(String.raw`^(?:${cell}\n){1,3}(?:[…⋯]|\.\.\.)\n${cell}$`, "gm");
  return format.replace(row, (lines) => {
    const firsts = Array.from(lines.matchAll(/(\w)_\{([^,}]+(?=,)|.)/g), ([, name, first]) => name + first);
    const start = firsts.indexOf(firsts.at(-1)!);
    const cells = lines.split("\n");
    return start === firsts.length - 1
      ? lines
      : [...cells.slice(0, start), cells.slice(start).join("")].join("\n");
  });
}

function blocksOf({ role, lines }: Section, flattened: Flattened | undefined): string[] {
  const runs: (string | string[])[] = [];
  for (const line of lines.map((each) => each.trim()).filter((each) => each !== "")) {
    const last = runs.at(-1);
    if (role !== "input" || !isFormatLine(line)) runs.push(line);
    else if (Array.isArray(last)) last.push(line);
    else runs.push([line]);
  }
  return runs.map((run) => {
    if (Array.isArray(run)) {
      const format = run.map((line) => flattened?.inFormat(line) ?? line).join("\n");
      return fence(withRows(format.replaceAll(OPEN, "").replaceAll(CLOSE, "")));
    }
    const [, bullet, text] = /^([-*] |[•・] ?)?(.*)/s.exec(run)!;
    const pieces = text
      .split(/[\uE002\uE003]/)
      .map((piece, at) =>
        at % 2 === 1 ? formula(piece) : textWithFormulas(flattened?.inText(piece) ?? piece),
      );
    return (bullet ? "- " : "") + escapeStart(pieces.join(""));
  });
}

const isData = ({ role }: Section): boolean => role === "sample input" || role === "sample output";
const textOf = (sections: readonly Section[]): string =>
  sections.map(({ lines }) => lines.join("\n")).join("\n");

/** An answer is cut from the explanation under it. */
function withAnswers(sections: readonly Section[], hasKatex: boolean, doubts: Set<string>): Section[] {
  const page = {
    isKatex: hasKatex,
    isAtCoder: /^(?:Score|配点) ?:|from Standard Input|標準入力から/m.test(textOf(sections.slice(0, 10))),
    isFunction: sections.some(({ role, lines }) => role === "sample input" && /^\w+ = /.test(lines[0] ?? "")),
  };
  const isOneLine = !/\b(?:each|every|lines|per|then|followed)\b/i.test(
    textOf(sections.filter(({ role }) => role === "output")),
  );
  const output = (heading: string, lines: Lines): Section[] => {
    const { answer, rest, isSure } = answerIn(lines, page);
    if (!isSure) doubts.add("A sentence right under a sample's output was taken for its explanation.");
    return [
      { role: "sample output", heading, lines: answer },
      { role: "notes", heading: "", lines: rest },
    ];
  };
  return sections.flatMap((section) => {
    const { role, heading, lines } = section;
    if (role === "sample output") return output(heading, lines);
    if (role !== "sample input") return section;
    if (lines[0] !== SIDE_BY_SIDE) return { role, heading, lines: dataOf(lines) };
    const both = dataOf(lines.slice(1));
    const { at, isSure } = cutInTwo(both, isOneLine);
    if (!isSure)
      doubts.add(
        "The copy does not show where a sample's input ends and its output starts. Check the samples, or save the page as HTML.",
      );
    return [{ role, heading, lines: both.slice(0, at) }, ...output("Sample Output", both.slice(at))];
  });
}

export function fromCopied(source: string): Document {
  const lines = source
    .replace(/[\uE002-\uE004]/g, "")
    .replaceAll("\u00a0", " ")
    .split("\n", MOST_LINES + 1);
  const doubts = new Set<string>();
  const cut = sectionsOf(lines);
  if (lines.length > MOST_LINES) cut.pop();
  if (lines.length > MOST_LINES || cut.length > MOST_SECTIONS) doubts.add(SHORTENED);
  const prose = plainSigns(textOf(cut.filter((each) => !isData(each))).slice(0, MOST_IN_SECTION));
  const [hasKatex, repair] = [isKatex(prose), repairFor(prose)];
  const { title, rest } = withTitle(withLimitsJoined(cut[0]?.lines ?? []), cut[1]?.lines ?? []);
  let room = MOST_PROSE;
  const opened = cut.slice(0, MOST_SECTIONS).map((each, at) => (at === 0 ? { ...each, lines: rest } : each));
  const sections = withAnswers(opened, hasKatex, doubts).map((section) => {
    if (isData(section)) return section;
    const whole = section.lines.join("\n");
    const text = whole.slice(0, Math.min(room, MOST_IN_SECTION));
    if (text !== whole) doubts.add(SHORTENED);
    room -= text.length;
    return {
      ...section,
      lines: unwrapped(repair(plainSigns(text)))
        .replaceAll("\u200b", "")
        .split("\n"),
    };
  });
  const repaired = textOf(sections.filter((each) => !isData(each)));
  if (
    (prose.match(/[a-z] \n? [a-z(]|[a-z] \n?[,.](?:\s|$)|\(\s?\)/g)?.length ?? 0) > 2 &&
    !/[≤<≦]|\\le/.test(prose)
  )
    doubts.add("The formulas seem to be missing from the copy. Save the page as HTML, and give that.");
  // Where KaTeX drew the formulas, the other numbers are what they seem.
  const flattened = hasKatex
    ? undefined
    : new Flattened(
        repaired,
        textOf(sections.filter(({ role }) => role === "sample input")).slice(0, MOST_PROSE),
      );
  const blocks = sections.flatMap((section) => [
    ...(section.heading ? [`${isData(section) ? "###" : "##"} ${escapeText(section.heading)}`] : []),
    ...(isData(section) ? [fence(section.lines.join("\n").trimEnd())] : blocksOf(section, flattened)),
  ]);
  const signature = signatureIn(source);
  if (signature && !signatureIn(repaired)) blocks.push("## Notes", fence(`function ${signature} {\n\n}`));
  if (title) blocks.unshift(`# ${escapeText(title)}`);
  return { markdown: blocks.join("\n\n"), doubts: [...doubts, ...(flattened?.doubts ?? [])] };
}
