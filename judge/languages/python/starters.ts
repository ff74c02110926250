// A new problem's solution starts as one of these files.
import type { Signature, ValueType } from "../../core/signature.ts";
import type { NamedFiles } from "../../problem/rules.ts";
import { reopened } from "../../program/abilities/starter.ts";

export const EXAMPLE = "count = int(input())\nprint(sum(map(int, input().split())))\n";

export function starter(files: NamedFiles): string {
  return `import sys\n\n${reopened(files, (file, mode, stream) => `sys.${stream} = open(${file}, "${mode}")\n`)}tokens = iter(sys.stdin.read().split())\n`;
}

const TYPES: Readonly<Record<ValueType["base"], string>> = {
  number: "int",
  bigint: "int",
  string: "str",
  boolean: "bool",
  ListNode: "Optional[ListNode]",
  TreeNode: "Optional[TreeNode]",
};

const pythonType = ({ base, depth }: ValueType): string =>
  "List[".repeat(depth) + TYPES[base] + "]".repeat(depth);

export function stub({ name, parameters, result, isVoid }: Signature): string {
  const list = ["self", ...parameters.map((each) => `${each.name}: ${pythonType(each.type)}`)].join(", ");
  return `class Solution:\n    def ${name}(${list}) -> ${isVoid ? "None" : pythonType(result)}:\n        raise NotImplementedError("not written yet")\n`;
}
