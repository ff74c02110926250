// Several kinds share these pieces of schema. They and each kind's keys are functions, so that a bundle that never
// checks YAML, as an exported validator does not, leaves zod out.
import * as z from "zod/mini";
import { scalar, whole } from "../../core/schema.ts";

type Optional<T> = z.ZodMiniOptional<z.ZodMiniType<T>>;

export type Written<Keys extends () => z.core.$ZodShape> = z.output<z.ZodMiniObject<ReturnType<Keys>>>;

export const nameKey = (): Optional<string> => z.optional(scalar("What messages and `with` call it."));
export const fromKey = (): Optional<number> =>
  z.optional(whole("The number of the first node. By default 1.", 0, 1));
export const sizeKey = (what: string): z.ZodMiniString =>
  scalar(`${what}: a number, an earlier name, or arithmetic on them.`);
