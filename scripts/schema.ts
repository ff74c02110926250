import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonSchemaOf } from "../judge/problem/json-schema.ts";
import { packageRoot } from "../judge/store/package-files.ts";

for (const kind of ["problem", "contest"] as const)
  writeFileSync(
    join(packageRoot, `docs/${kind}.schema.json`),
    `${JSON.stringify(jsonSchemaOf(kind), null, 1)}\n`,
  );
