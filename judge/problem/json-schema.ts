import * as z from "zod/mini";
import { contestSchema } from "./contest.ts";
import { specSchema } from "./schema.ts";

const SCHEMAS = { problem: specSchema, contest: contestSchema };

/** The JSON Schema of problem.yaml or contest.yaml, as docs/<kind>.schema.json holds it. */
export function jsonSchemaOf(kind: keyof typeof SCHEMAS): object {
  return {
    title: `A knight-judge ${kind}`,
    ...z.toJSONSchema(SCHEMAS[kind], { io: "input", target: "draft-7" }),
  };
}
