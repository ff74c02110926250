// A new problem's solution starts as one of these files.
import { isNode, showSignature, type Signature, type ValueType } from "../../core/signature.ts";
import type { NamedFiles } from "../../problem/rules.ts";

const SUM_IN_NODE = String.raw`
const [count, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

let sum = 0;
for (let index = 0; index < count; index++) sum += numbers[index];
console.log(String(sum));
`;

export const TYPESCRIPT_EXAMPLE = `import { readFileSync } from "node:fs";\n${SUM_IN_NODE}`;
export const JAVASCRIPT_EXAMPLE = `const { readFileSync } = require("node:fs");\n${SUM_IN_NODE}`;

export function nodeStarter(isTyped: boolean, { input, output }: NamedFiles): string {
  const names = `{ readFileSync${output ? ", writeFileSync" : ""} }`;
  return `${isTyped ? `import ${names} from "node:fs";` : `const ${names} = require("node:fs");`}

const tokens = readFileSync(${JSON.stringify(input ?? 0)}, "utf8").split(/\\s+/).filter(Boolean);
let position = 0;
const next = ()${isTyped ? ": string" : ""} => tokens[position++];

const n = Number(next());
${output ? `writeFileSync(${JSON.stringify(output)}, String(n) + "\\n");` : "console.log(String(n));"}
`;
}

function typeScriptType(type: ValueType): string {
  const { base, depth } = type;
  if (!isNode(type)) return base + "[]".repeat(depth);
  return depth === 0 ? `${base} | null` : `(${base} | null)${"[]".repeat(depth)}`;
}

const NOT_WRITTEN = '{\n  throw new Error("not written yet");\n}\n';

export function typeScriptStub(signature: Signature): string {
  return `function ${showSignature(signature, typeScriptType)} ${NOT_WRITTEN}`;
}

export function javaScriptStub({ name, parameters }: Signature): string {
  return `function ${name}(${parameters.map((each) => each.name).join(", ")}) ${NOT_WRITTEN}`;
}
