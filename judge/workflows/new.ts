import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { showSignature, type ClassSignature, type Parameter, type Signature } from "../core/signature.ts";
import type { FileServices } from "../grade/services.ts";
import { refuseTakenId } from "../problem/ids.ts";
import { flowText } from "../problem/write-input.ts";
import { SCHEMA_COMMENT, yamlText } from "../problem/write-spec.ts";
import { starterOf, startingLanguage } from "../program/abilities/starter.ts";
import { readStarter, solutionOf, toleranceFor } from "../program/read-starter.ts";
import { inlineContent } from "../store/content.ts";
import { publishFiles } from "../store/publish.ts";

const SPEC = `limits: { time: 2s, memory: 256MiB }
reference: main.ts # answers every case that has no stored answer
# checker: tokens # the default; or lines, exact, { tolerance: 1e-6 }, { run: check.ts }

# The input's format. It validates every case, and generates more.
# There are also grid, string, permutation, tree, graph, polygon, repeat and oneOf.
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

A line with N ({{N.min}} ≤ N ≤ {{N.max}}), then a line with N integers from {{A.min}} to {{A.max}}.

## Output

Their sum.
`;

export interface NewOptions {
  readonly blank?: boolean;
  /** It is an id or an extension. */
  readonly language?: string;
  readonly signature?: string;
}

export interface NewResult {
  readonly problem: string;
  /** It is a small problem that judges at once, to be written over. */
  readonly isExample: boolean;
  /** The paths are absolute. */
  readonly files: readonly string[];
}

/** Only the user knows the bounds, so each is left open. */
function callsExample({ parameters, methods }: ClassSignature): string {
  const fieldsOf = (own: readonly Parameter[]): string[] => own.map(({ name }) => `${name}: …`);
  const calls = methods.map(
    (each) => `          - line: { ${[`call: ${each.name}`, ...fieldsOf(each.parameters)].join(", ")} }`,
  );
  const made = parameters.length > 0 ? [`- line: { ${fieldsOf(parameters).join(", ")} }`] : [];
  const lines = [...made, "- repeat:", "    times: 1..1000", "    of:", "      - oneOf:", ...calls];
  return lines.map((line) => `#   ${line}`).join("\n");
}

function blankSpec(id: string, main: string, signature: Signature | undefined): string {
  const input = signature?.methods
    ? callsExample(signature)
    : signature
      ? "#   - list: { name: nums, length: 1..100, each: -100..100 }"
      : "#   - line: { N: 1..100000 }\n#   - list: { name: A, length: N, each: -1e9..1e9 }";
  const help = signature?.methods
    ? "docs/solving/classes.md says how."
    : `judge infer ${id} does that from statement.md and the cases.`;
  const tolerance = signature && toleranceFor(signature);
  return `${signature ? `signature: "${showSignature(signature)}"\n` : ""}limits: { time: 2s, memory: 256MiB }
${tolerance ? `checker: ${flowText(tolerance)} # a result is a real number\n` : ""}
# judge add takes a sample as you paste it.
# For judge stress, name a solution that you trust, and describe the input.
# ${help}
# reference: ${main}
# input:
${input}
`;
}

/** Solutions that are there already stay. */
export async function newProblem(
  services: FileServices,
  id: string,
  options: NewOptions = {},
): Promise<NewResult> {
  const { workspace, store, languages } = services;
  refuseTakenId(workspace, id);
  const starter =
    options.signature === undefined
      ? undefined
      : await readStarter(options.signature, languages, options.language);
  const { signature, language = startingLanguage(languages, options.language) } = starter ?? {};
  const main = `main${language.extensions[0]}`;
  // The user's own starting file would not solve the example.
  const example = options.blank || signature || language.template ? undefined : language.example;
  const source = starter ? solutionOf(starter, languages) : (example ?? starterOf(workspace, language));
  const texts = {
    [join(workspace.solutionsFolder(id), main)]: source,
    [join(workspace.problemFolder(id), "statement.md")]: `# ${id}\n${example ? `\n${STATEMENT}` : ""}`,
    [workspace.specFile(id)]:
      SCHEMA_COMMENT +
      yamlText({ title: id }) +
      (example ? SPEC.replace("main.ts", main) : blankSpec(id, main, signature)),
  };
  const files = Object.keys(texts).filter((path) => !existsSync(path));
  publishFiles(
    store,
    workspace.root,
    files.map((path) => [workspace.show(path), inlineContent(texts[path])]),
  );
  mkdirSync(workspace.casesFolder(id), { recursive: true });
  return { problem: id, isExample: example !== undefined, files: files.toReversed() };
}
