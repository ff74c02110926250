import type { Telltale } from "../../program/projects/conventions.ts";

const NODE =
  /\bconsole\.log\(|\brequire\(|\bprocess\.std|\breadFileSync\(|^import .* from "|^export +(?:class|const)\b|^(?:export +)?function +\w+ *\(|^(?:const|let|var) .*=>|^var \w+ = function/m;
const TYPED =
  /[\w)] *: *(?:number|string|bigint|boolean)\b|\bas (?:number|const)\b|^(?:export +)?(?:interface \w|type \w+ =)|\bnew \w+<\w|[)\]]!(?!=)|\b(?:const|let) \w+: |[(}]\w*: [A-Z]|\): [\w<>[\]]+ (?:\{|=>)/m;

export const TYPESCRIPT_TELLTALE: Telltale = {
  sign: { test: (code) => NODE.test(code) && TYPED.test(code) },
  rank: 8,
  includes: ".js",
};

export const JAVASCRIPT_TELLTALE: Telltale = { sign: NODE, rank: 9 };
