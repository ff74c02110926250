import { ValueError } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import type { Description } from "../input/description.ts";
import { narrow } from "../input/narrow.ts";
import { toolOf, type LoadContext } from "./checking.ts";
import type { Group } from "./problem.ts";

export function groupsOf(context: LoadContext, input: Description | undefined): Group[] {
  const { generated = [] } = context.spec;
  return generated.map(({ name, count = 1, run, args, with: bounds }, index) => {
    const path = ["generated", index];
    if (generated.findIndex((other) => other.name === name) < index)
      throw new ValueError([...path, "name"], `There is a group called ${quote(name)} already.`);
    if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.+ -]*$/u.test(name)) {
      throw new ValueError(
        [...path, "name"],
        `${quote(name)} cannot name cases. Use letters, digits, - and _.`,
      );
    }
    const common = { name, count, place: context.file.place(path) };
    if (run !== undefined) {
      if (bounds)
        throw new ValueError(
          [...path, "with"],
          "with narrows what is drawn from input. A program takes args.",
        );
      return { ...common, generator: toolOf({ run, args }, path, context) };
    }
    if (args) throw new ValueError([...path, "args"], "args are for a program. Name one with run.");
    if (!input)
      throw new ValueError(
        path,
        `The group ${quote(name)} needs run: <a generator>, or an input: to draw from.`,
      );
    return { ...common, bounds: bounds ?? {}, description: narrow(input, bounds ?? {}, [...path, "with"]) };
  });
}
