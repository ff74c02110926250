import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { UsageError } from "../core/errors.ts";
import type { FileServices } from "../grade/services.ts";
import { refuseBadId } from "../problem/ids.ts";
import { SCHEMA_COMMENT } from "../problem/write-spec.ts";
import { inlineContent } from "../store/content.ts";
import { publishFiles } from "../store/publish.ts";

const SPEC = `limits: { time: 2s, memory: 256MiB }
reference: main.ts # answers every case that has no stored answer
# checker: tokens # the default; or lines, exact, { tolerance: 1e-6 }, { run: check.ts }

# The input's format. It validates every case, and generates more.
# There are also grid, string, permutation, tree, graph, repeat and oneOf.
input:
  - line: { N: 1..100000 }
  - list: { name: A, length: N, each: -1e9..1e9 }

samples:
  - input: |
      3
      1 2 3
    output: |
      6

generated:
  - { name: small, count: 5, with: { N: 1..10, A: -20..20 } }
  - { name: large, count: 3 }

# Solutions that should fail. Any other must get AC.
# expect:
#   slow.ts: TLE
`;

const STATEMENT = `Add up some integers.

## Input

A line with N (1 ≤ N ≤ 100,000), then a line with N integers from −10⁹ to 10⁹.

## Output

Their sum.
`;

const SOLUTION = `import { readFileSync } from "node:fs";

const [count, ...numbers] = readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);

let sum = 0;
for (let index = 0; index < count; index++) sum += numbers[index];
console.log(String(sum));
`;

export interface NewResult {
  readonly problem: string;
  /** Absolute. */
  readonly files: readonly string[];
}

/** A small problem that judges at once, as an example to write over. Solutions that are there already stay. */
export function newProblem({ workspace, store }: FileServices, id: string): NewResult {
  refuseBadId(id);
  const spec = workspace.specFile(id);
  const existing = existsSync(spec) ? spec : workspace.misplacedSpec(id);
  if (existing !== undefined)
    throw new UsageError(`There is a problem called "${id}" already.\nChoose another id.`, {
      file: workspace.show(existing),
    });
  const texts = {
    [join(workspace.solutionsFolder(id), "main.ts")]: SOLUTION,
    [join(workspace.problemFolder(id), "statement.md")]: `# ${id}\n\n${STATEMENT}`,
    [spec]: SCHEMA_COMMENT + stringify({ title: id }) + SPEC,
  };
  const files = Object.keys(texts).filter((path) => !existsSync(path));
  publishFiles(
    store,
    workspace.root,
    files.map((path) => [workspace.show(path), inlineContent(texts[path])]),
  );
  mkdirSync(workspace.casesFolder(id), { recursive: true });
  return { problem: id, files: files.toReversed() };
}
