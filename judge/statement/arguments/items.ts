// The items of a layout become those of the arguments: each has its parameter's name, and a size of its own is a range.
import { showType } from "../../core/signature.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import { lengthName, widthName } from "./arguments.ts";
import type { Laid } from "./layout.ts";

export interface Items {
  readonly items: readonly WrittenItem[];
  readonly comments: ReadonlyMap<WrittenItem, readonly string[]>;
  readonly assumed: readonly string[];
}

type Keys = Record<string, unknown>;

const SIZE_KEYS = ["length", "times", "rows", "columns", "edges"];

const wordOf = (name: string): RegExp => new RegExp(String.raw`\b${name}\b`, "g");
const mentions = (value: unknown, name: string): number =>
  JSON.stringify(value).split(wordOf(name)).length - 1;

/** The items are changed in place, since their comments go by identity. */
function replaceIn(value: unknown, name: string, text: string): void {
  for (const [key, inner] of Object.entries(typeof value === "object" && value ? value : {})) {
    if (typeof inner === "string") (value as Keys)[key] = inner.replace(wordOf(name), text);
    else replaceIn(inner, name, text);
  }
}

export function asArguments(written: Items, laid: readonly Laid[]): Items {
  const comments = new Map(written.comments);
  const items = [...written.items];
  const own = items.filter((item) => !item.require);
  for (const [at, { argument }] of laid.entries()) {
    const item = own[at];
    if (!argument || item.line) continue;
    const keys = Object.values(item)[0] as Keys;
    const { name } = argument;
    const { name: _, ...rest } = keys;
    for (const key of Object.keys(keys)) delete keys[key];
    Object.assign(keys, { name }, rest);
    // A size that the statement gives no name goes into the item, if nothing before that needs it.
    for (const size of [widthName(argument), lengthName(argument)]) {
      const before = items[items.indexOf(item) - 1];
      const range = before?.line?.[size];
      const key = SIZE_KEYS.find((each) => keys[each] === size);
      const isOfLength = size === lengthName(argument);
      if (
        typeof range !== "string" ||
        !key ||
        mentions(isOfLength ? item : items, size) > (isOfLength ? 1 : 2)
      )
        continue;
      keys[key] = range;
      items.splice(items.indexOf(before), 1);
      replaceIn(items, size, `len(${name})`);
      comments.set(item, [...new Set([...(comments.get(before) ?? []), ...(comments.get(item) ?? [])])]);
    }
    if (item.list && showType(argument.type) === "TreeNode") {
      const { length, ...others } = item.list;
      const tree = { tree: { name, nodes: length, ...others } } as WrittenItem;
      items[items.indexOf(item)] = tree;
      comments.set(tree, comments.get(item) ?? []);
    }
  }
  // A person knows a size by the statement's name for it.
  const spelt = (note: string): string =>
    laid.reduce(
      (text, { argument: each }) =>
        each
          ? text
              .replace(wordOf(lengthName(each)), `${each.name}.length`)
              .replace(wordOf(widthName(each)), `${each.name}[i].length`)
          : text,
      note,
    );
  for (const [item, lines] of comments) comments.set(item, lines.map(spelt));
  return { items, comments, assumed: written.assumed.map(spelt) };
}
