import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { problemJsonSchema } from "../judge/problem/json-schema.ts";
import { packageRoot } from "../judge/store/package-files.ts";

writeFileSync(
  join(packageRoot, "docs/problem.schema.json"),
  `${JSON.stringify(problemJsonSchema(), null, 1)}\n`,
);
