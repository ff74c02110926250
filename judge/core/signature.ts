// The signature of a function problem, as TypeScript writes it.
import { UsageError } from "./errors.ts";
import { quote } from "./visible.ts";

export const PLAIN_TYPES = ["number", "bigint", "string", "boolean", "ListNode", "TreeNode"] as const;

export interface ValueType {
  readonly base: (typeof PLAIN_TYPES)[number];
  /** How many arrays deep the base lies. */
  readonly depth: number;
}

export interface Parameter {
  readonly name: string;
  readonly type: ValueType;
}

export interface Signature {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** What is judged. For a void function, that is its first argument afterwards. */
  readonly result: ValueType;
  readonly isVoid: boolean;
}

export class SignatureError extends Error {}

const EXAMPLE = "twoSum(nums: number[], target: number): number[]";
/** It also bounds how deep an array may lie. */
const MOST_LENGTH = 2000;
const NAME = /^[A-Za-z_]\w*$/;

export function isNode({ base }: ValueType): boolean {
  return base === "ListNode" || base === "TreeNode";
}

export function elementOf(type: ValueType): ValueType {
  return { ...type, depth: type.depth - 1 };
}

export function showType({ base, depth }: ValueType): string {
  return base + "[]".repeat(depth);
}

export function showSignature({ name, parameters, result, isVoid }: Signature, show = showType): string {
  const list = parameters.map((parameter) => `${parameter.name}: ${show(parameter.type)}`);
  return `${name}(${list.join(", ")}): ${isVoid ? "void" : show(result)}`;
}

function parseType(written: string, subject: string): ValueType {
  // A list or a tree may always be empty, so `| null` adds nothing.
  let text = written.replace(/\s+/g, "").replace(/(?<=Node)\|null|null\|(?=\w+Node)/g, "");
  let depth = 0;
  for (let inner; (inner = /^(?:(.*)\[\]|Array<(.*)>|\((.*)\))$/.exec(text));) {
    text = inner[1] ?? inner[2] ?? inner[3];
    if (inner[3] === undefined) depth++;
  }
  const base = PLAIN_TYPES.find((plain) => plain === text);
  if (base) return { base, depth };
  throw new SignatureError(
    `${subject} has the type ${quote(written.trim())}.\nThe types are ${PLAIN_TYPES.join(", ")}, and arrays of them.`,
  );
}

function parseParameter(written: string): Parameter {
  const [, name = "", type] = /^\s*([^:]*?)\s*:(.*)$/s.exec(written) ?? [];
  if (NAME.test(name)) return { name, type: parseType(type, name) };
  throw new SignatureError(
    `${quote(written.trim())} is not a parameter. Write a name and a type, as in nums: number[].`,
  );
}

/** It may be pasted with `function` before it and a brace after it. */
export function parseSignature(text: string): Signature {
  if (text.length > MOST_LENGTH)
    throw new SignatureError(`The signature is longer than ${MOST_LENGTH} characters.`);
  const [, name = "", list, returned] =
    /^\s*(?:export\s+)?(?:function\s+)?([^\s(]+)\s*\((.*)\)\s*:(.*?)[\s{};]*$/s.exec(text) ?? [];
  if (!NAME.test(name))
    throw new SignatureError(
      `${quote(text)} is not a signature.\nWrite it as TypeScript does, with the result's type: ${EXAMPLE}`,
    );
  const parameters = list
    .split(",")
    .filter((each) => each.trim() !== "")
    .map(parseParameter);
  const twice = parameters.find((each, at) => parameters.findIndex((other) => other.name === each.name) < at);
  if (twice) throw new SignatureError(`Two parameters are called ${twice.name}.`);
  if (returned.trim() !== "void")
    return { name, parameters, result: parseType(returned, "The result"), isVoid: false };
  const result = parameters.at(0)?.type;
  if (result && (result.depth > 0 || isNode(result))) return { name, parameters, result, isVoid: true };
  throw new SignatureError(
    "A void function is judged by its first argument afterwards, so that must be an array, a list or a tree.",
  );
}

/** Parses one that the user gave on the command line. */
export function signatureFrom(text: string): Signature {
  try {
    return parseSignature(text);
  } catch (error) {
    throw error instanceof SignatureError ? new UsageError(error.message) : error;
  }
}
