import { suggestName } from "../core/names.ts";
import type { KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import { Context, type Warn } from "./model/context.ts";
import type { Description } from "./model/description.ts";
import { Narrowing } from "./model/narrowing.ts";
import { allItems } from "./model/outline.ts";

/**
 * `with` gives tighter bounds by name: a number's range, a list's elements, a graph's weights, a grid's cells, and a
 * string's length or characters.
 */
export function narrow(
  description: Description,
  bounds: Readonly<Record<string, string>>,
  path: KeyPath,
  warn?: Warn,
): Description {
  const itemNames = allItems(description).flatMap((item) => item.boundsName ?? []);
  const fieldNames = allItems(description).flatMap(({ fields = [] }) => fields.map(({ name }) => name));
  const names = [...new Set([...fieldNames, ...itemNames])];
  return Object.entries(bounds).reduce((narrowed, [name, text]) => {
    const context = new Context([...path, name], { warn, held: new Set() });
    if (names.includes(name)) return new Narrowing(name, text, context).block(narrowed);
    throw context.error(`input has no bounds called ${quote(name)}. ${suggestName(name, names)}`);
  }, description);
}
