// Building blocks for the schemas of YAML files. YAML is read with its failsafe schema, so every
// scalar arrives as the text that was typed; `type` tells editors what else it may look like.

import * as z from "zod/mini";
import { suggestName } from "./names.ts";
import { parseDecimal, parseWhole } from "./numbers.ts";
import { quote } from "./visible.ts";

/** Keys that lead from the top of a YAML file to one of its values. */
export type KeyPath = readonly PropertyKey[];

/** A value that has the right shape but makes no sense. Whoever read the file adds its name and the line. */
export class ValueError extends Error {
  readonly path: KeyPath;

  constructor(path: KeyPath, message: string) {
    super(message);
    this.path = path;
  }
}

function described<T extends z.ZodMiniType>(schema: T, description: string, type: readonly string[]): T {
  z.globalRegistry.add(schema, { description, type });
  return schema;
}

export function scalar(description: string): z.ZodMiniString {
  return described(z.string(), description, ["string", "number", "boolean"]);
}

/** A scalar that `parse` understands. `form` shows how to write one. */
export function parsed<T>(
  description: string,
  form: string,
  parse: (text: string) => T | undefined,
): z.ZodMiniType<T> {
  return z.pipe(
    scalar(description),
    z.transform((text, context) => {
      const value = parse(text);
      if (value !== undefined) return value;
      context.issues.push({ code: "custom", input: text, message: `${quote(text)} is not ${form}.` });
      return z.NEVER;
    }),
  );
}

export function flag(description: string): z.ZodMiniType<boolean> {
  return parsed(description, "true or false", (text) =>
    /^(true|yes)$/i.test(text) ? true : /^(false|no)$/i.test(text) ? false : undefined,
  );
}

export function whole(description: string, least: number, most: number): z.ZodMiniType<number> {
  return parsed(description, `a whole number from ${least} to ${most}`, (text) =>
    parseWhole(text, least, most),
  );
}

export function amount(description: string, example: string): z.ZodMiniType<number> {
  return parsed(description, `a number that is not negative, such as ${example}`, (text) =>
    /^[+-]/.test(text) ? undefined : parseDecimal(text),
  );
}

function adviceOnKey(key: string, known: readonly string[]): string {
  if (/^[^(]*\)/.test(key)) return "Inside { }, put quotes round a value that has a comma.";
  return key.includes(":") ? "Put a space after the colon." : suggestName(key, known);
}

/** A mapping in which a key that is not known is an error that offers the nearest one. */
export function mapping<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== "unrecognized_keys") return undefined;
      const [key] = issue.keys;
      return `${quote(key)} is not a known key. ${adviceOnKey(key, Object.keys(shape))}`;
    },
  });
}
