import * as z from "zod/mini";
import { specSchema } from "./schema.ts";

/** The JSON Schema of problem.yaml, as docs/problem.schema.json holds it. */
export function problemJsonSchema(): object {
  return {
    title: "A knight-judge problem",
    ...z.toJSONSchema(specSchema, { io: "input", target: "draft-7" }),
  };
}
