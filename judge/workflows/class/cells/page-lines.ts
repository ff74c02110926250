// The lines that a student pasted into an editor on the web, from the HTML that it saved.
import { Parser } from "htmlparser2";
import { formatNumber } from "../../../core/units.ts";

export interface PageLine {
  readonly text: string;
  /** The lines of one block of code share this. `called` is what its class or its fence calls its language. */
  readonly block?: { called?: string };
  readonly isHeading?: boolean;
}

const BLOCK = /^(?:p|div|pre|li|[ou]l|h\d|tr|td|th|table|blockquote|section|article|d[dlt]|hr|body)$/;
const UNSEEN = /^(?:title|style|script|xml)$/;
const LANGUAGE_CLASS = /(?:\blang(?:uage)?-|\bbrush: *)([\w+#]+)/;
const KEEPS_LINES = /white-space(?:-collapse)?: *(?:pre|break-spaces)/;
/** The parser takes time by the depth for each tag. */
const MOST_DEPTH = 500;
const MOST_LINES = 20_000;

/** Moodle draws these as pictures, even in the middle of `print(n)`. */
const EMOTICONS = new Map(
  Object.entries({ no: "(n)", yes: "(y)", heart: "(h)", egg: "( )", wink: ";)", smiley: ":)", sad: ":(" }),
);

function emoticonOf({ src = "", class: classes = "" }: Record<string, string | undefined>): string {
  const name = /\bs(?:\/|%2F)(\w+)(?:\.\w+)?$/.exec(src)?.[1] ?? "";
  return classes.includes("emoticon") ? (EMOTICONS.get(name) ?? "") : "";
}

/** A joiner means something within an emoji or a Persian word, and nothing beside ASCII. */
function withPlainSpaces(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]|(?<![^ -~])[\u200c\u200d]|[\u200c\u200d](?![^ -~])/g, "")
    .replace(/[\u00a0\u2000-\u200a\u202f]/g, " ");
}

interface Setting {
  readonly block?: PageLine["block"];
  readonly isHeading?: boolean;
  readonly isUnseen?: boolean;
  readonly isTitle?: boolean;
  /** The ends of lines in its HTML are the student's. In a paragraph they are only spaces. */
  readonly newline?: "kept" | "space";
}

function settingOf(name: string, attributes: Record<string, string | undefined>, outer: Setting): Setting {
  const called = LANGUAGE_CLASS.exec(attributes.class ?? "")?.[1];
  const block = outer.block ?? (name === "pre" || (name === "code" && called) ? {} : undefined);
  if (block) block.called ??= called;
  const isKept =
    outer.newline === "kept" || /^(pre|code)$/.test(name) || KEEPS_LINES.test(attributes.style ?? "");
  return {
    block,
    isHeading: outer.isHeading === true || /^h\d$/.test(name),
    isUnseen: outer.isUnseen === true || UNSEEN.test(name),
    isTitle: name === "title",
    newline: isKept ? "kept" : /^(p|li)$/.test(name) ? "space" : outer.newline,
  };
}

export function pageLines(html: string): PageLine[] {
  const lines: PageLine[] = [];
  const open: Setting[] = [{}];
  let [line, title, pending]: [PageLine | undefined, string, string] = [undefined, "", ""];
  let isAfterBreak = false;
  const add = (text: string): void => {
    const { block, isHeading } = open.at(-1)!;
    if (text !== "") line = { block, isHeading, ...line, text: (line?.text ?? "") + text };
  };
  const endLine = (): void => {
    lines.push(line ?? { text: "", block: open.at(-1)!.block });
    line = undefined;
    if (lines.length > MOST_LINES) throw new Error(`it has more than ${formatNumber(MOST_LINES)} lines`);
  };
  // The parser gives a text in pieces, with each entity apart.
  const flush = (): void => {
    const { newline } = open.at(-1)!;
    let text = pending;
    pending = "";
    if (newline !== "kept" && !line)
      text = text.replace(isAfterBreak && !newline ? /^ *\n/ : /^[ \t\n]*\n[ \t]*/, "");
    if (newline === "space") text = text.replace(/[ \t]?\n[ \t\n]*/g, " ");
    for (const [at, piece] of text.split("\n").entries()) {
      if (at > 0) endLine();
      add(piece);
    }
  };
  const endBlock = (): void => {
    if (line) endLine();
    isAfterBreak = false;
  };
  const parser = new Parser({
    onopentag(name, attributes) {
      flush();
      if (BLOCK.test(name)) endBlock();
      if (name === "img") add(emoticonOf(attributes));
      if (name === "br") {
        endLine();
        isAfterBreak = true;
      }
      open.push(settingOf(name, attributes, open.at(-1)!));
      if (open.length > MOST_DEPTH) throw new Error(`its tags lie more than ${MOST_DEPTH} deep`);
    },
    onclosetag(name) {
      flush();
      if (BLOCK.test(name)) endBlock();
      open.pop();
    },
    ontext(text) {
      const { isTitle, isUnseen } = open.at(-1)!;
      if (isTitle) title += text;
      if (!isUnseen) pending += text.replace(/\r/g, "");
    },
  });
  parser.end(html);
  flush();
  endBlock();
  // Canvas puts the names of the assignment and the student above the text, and in the title.
  return lines
    .filter(({ text, isHeading }) => !isHeading || text !== title)
    .map((each) => ({ ...each, text: withPlainSpaces(each.text) }));
}
