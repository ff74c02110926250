// Writes `input` and its neighbours as the manual does, with comments.
import { isDeepStrictEqual } from "node:util";
import { JudgeFailure } from "../core/errors.ts";
import { harmless } from "../core/visible.ts";
import type { WrittenItem } from "../input/kinds/index.ts";
import { escaped, yamlText } from "./write-spec.ts";
import { YamlFile } from "./yaml-file.ts";

/** The keys are the very items, at any depth. */
type Comments = ReadonlyMap<WrittenItem, readonly string[]>;

/** YAML reads this as it stands, even between braces. */
const PLAIN = /^-?[\p{L}\p{N}_(]([\p{L}\p{N}_.+*/%^()<>=! -]*[\p{L}\p{N}_)])?$/u;
/** The judge would take these as texts, but an editor would not. */
const NO_TEXT = /^(0[\dxob]\w*|null)$/i;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

const entriesOf = (value: object): [string, unknown][] =>
  Object.entries(value).filter(([, inner]) => inner !== undefined);

/** Gives YAML on one line, with quotes only where they are needed. */
export function flowText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowText).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    const pairs = entriesOf(value).map(([key, inner]) => `${flowText(key)}: ${flowText(inner)}`);
    return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
  }
  const text = String(value);
  return PLAIN.test(text) && !NO_TEXT.test(text) ? text : escaped(JSON.stringify(text));
}

/** Nothing in a text can end its comment, or do anything in a terminal. */
export function commentLines(texts: readonly string[]): string[] {
  return texts
    .flatMap((text) => text.split(/[\n\r\x85\u2028\u2029]+/))
    .map((line) => `# ${escaped(harmless(line))}`.trimEnd());
}

function entry([first, ...rest]: readonly string[]): string[] {
  return [`- ${first}`, ...indented(rest)];
}

function itemLines(item: WrittenItem, comments: Comments): string[] {
  const above = commentLines(comments.get(item) ?? []);
  const all = (items: readonly WrittenItem[]): string[] => items.flatMap((each) => itemLines(each, comments));
  if (item.repeat) {
    const { of, ...keys } = item.repeat;
    const pairs = entriesOf(keys).map(([key, value]) => `${key}: ${flowText(value)}`);
    return [...above, ...entry(["repeat:", ...indented([...pairs, "of:", ...indented(all(of))])])];
  }
  if (item.oneOf) {
    const forms = item.oneOf.flatMap((form) => {
      if (!Array.isArray(form)) return all([form]);
      const lines = all(form);
      const first = lines.findIndex((line) => !line.startsWith("#"));
      return [...lines.slice(0, first), ...entry(lines.slice(first))];
    });
    return [...above, ...entry(["oneOf:", ...indented(forms)])];
  }
  const [[kind, value]] = entriesOf(item);
  return [...above, `- ${kind}: ${flowText(value)}`];
}

/** To the judge, every scalar is its text. */
function asTyped(data: unknown): unknown {
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "object" ? value : String(value)));
}

export interface InputKeys {
  readonly input: readonly WrittenItem[];
  readonly comments: Comments;
  readonly unread: readonly string[];
  /** They become comments above the first item. */
  readonly doubts: readonly string[];
}

/** Gives the keys `input` and `unread`, once they have read back as they were meant. */
export function inputText({ input, comments, unread, doubts }: InputKeys): string {
  const items = input.flatMap((item) => itemLines(item, comments));
  const lines = ["input:", ...indented([...commentLines(doubts.map((each) => `Check: ${each}`)), ...items])];
  const text = `${lines.join("\n")}\n${unread.length > 0 ? yamlText({ unread }) : ""}`;
  const data = new YamlFile(text, "problem.yaml").data() as { input: unknown; unread?: unknown };
  if (isDeepStrictEqual([data.input, data.unread ?? []], asTyped([input, unread]))) return text;
  throw new JudgeFailure("The input does not read back from problem.yaml as it was written.");
}
