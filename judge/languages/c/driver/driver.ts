// The driver of a C++ solution is one source, which includes the solution's.
import { basename } from "node:path";
import { showSignature, type Signature } from "../../../core/signature.ts";
import { DRIVER, isDriver, missingFunction } from "../../../program/abilities/driver.ts";
import { CompileError } from "../../../program/program.ts";
import { readText } from "../../../store/files.ts";
import { assetPath } from "../../../store/package-files.ts";
import { callAttempts } from "./overloads.ts";

interface Definition {
  readonly name: string;
  /** This is its text before its body. */
  readonly head: string;
  /** These namespaces and classes enclose it, the outermost first. */
  readonly scopes: readonly EnclosingScope[];
}

interface EnclosingScope {
  readonly name: string;
  readonly isClass: boolean;
}

const NOT_CODE =
  /\/\/.*|\/\*[^]*?\*\/|R"(\w*)\([^]*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'|^[ \t]*#(?:.*\\\n)*.*/gm;
const SWITCHED_OFF = /^\s*#\s*if\s+0\b[^]*?^\s*#\s*(el|endif).*/gm;
const SCOPE = /\b(namespace|class|struct)\s+([\w:]*?\w)\s*(?:final\s*)?(?::(?!:)[^()]*)?$/;
const FUNCTION = /\b(?!__attribute__|decltype|alignas|operator|noexcept)(\w+)\s*\(/;

/** A template's parameters may look like a class, a call or an assignment, so they are removed. */
const TEMPLATE_HEAD = /\btemplate\s*<(?:[^<>]|<[^<>]*>)*>/g;

/** Finds the definitions by their braces alone, which macros seldom upset. */
function definitionsIn(code: string): { functions: Definition[]; classes: EnclosingScope[][] } {
  const found = { functions: [] as Definition[], classes: [] as EnclosingScope[][] };
  /** An entry is undefined for a brace that opens anything else, such as a function's body. */
  const open: (EnclosingScope | undefined)[] = [];
  for (const [, whole, mark] of code.matchAll(/([^{};]*)([{};]|$)/g)) {
    if (mark === "}") open.pop();
    if (mark !== "{") continue;
    const head = whole.replace(TEMPLATE_HEAD, " ");
    const scopes = open.filter((scope) => scope !== undefined);
    const [, keyword, scope] = (scopes.length === open.length && SCOPE.exec(head.trim())) || [];
    const name = scopes.length === open.length && !scope && !/^[^(]*=/.test(head) && FUNCTION.exec(head)?.[1];
    const outer = name && new RegExp(String.raw`(\w+)::${name}\b`).exec(head)?.[1];
    const isUnnamed = /\bnamespace\s*$/.test(head);
    open.push(
      scope || isUnnamed ? { name: scope ?? "", isClass: !isUnnamed && keyword !== "namespace" } : undefined,
    );
    if (name && name !== scopes.at(-1)?.name)
      found.functions.push({
        name,
        head: whole,
        scopes: outer ? [...scopes, { name: outer, isClass: true }] : scopes,
      });
    if (open.at(-1)?.isClass) found.classes.push([...scopes, open.at(-1)!]);
  }
  return found;
}

/** Gives the expression that names the function in a call, and the heads of its overloads. */
function calleeOf(file: string, code: string, signature: Signature): { callee: string; heads: string[] } {
  const { name } = signature;
  const { functions, classes } = definitionsIn(code);
  const isSolution = (scopes: readonly EnclosingScope[]): boolean => scopes.at(-1)?.name === "Solution";
  const sameNamed = functions.filter((each) => each.name === name);
  const owners = sameNamed.map(({ scopes }) => scopes);
  // A macro or a base class may hide its definition.
  const isMentioned = new RegExp(String.raw`\b${name}\s*\(`).test(code);
  const preferred = owners.find(isSolution) ?? owners.find((each) => !each.at(-1)?.isClass);
  if (!preferred && new Set(owners.map((each) => each.at(-1)?.name)).size > 1)
    throw new CompileError(
      `Several classes of ${file} have a ${name}.\nCall the one that is meant Solution.`,
    );
  const scopes = preferred ?? owners.at(0) ?? (isMentioned ? classes.find(isSolution) : undefined);
  if (!scopes)
    throw missingFunction(
      file,
      signature,
      functions.map((each) => each.name),
    );
  const path = scopes.map((scope) => (scope.name ? `::${scope.name}` : "")).join("");
  return {
    callee: scopes.at(-1)?.isClass ? `(new class ${path}())->${name}` : `${path}::${name}`,
    heads: sameNamed
      .filter((each) => each.scopes.at(-1)?.name === scopes.at(-1)?.name)
      .map(({ head }) => head),
  };
}

/**
 * Gives the driver's files by their names beside `file`; the first is the one to compile. `texts` are all of the
 * solution's sources.
 */
export function cppDriver(
  file: string,
  texts: readonly string[],
  signature: Signature,
): Record<string, string> {
  const code = texts.map((text) => text.replace(SWITCHED_OFF, "").replace(NOT_CODE, " ")).join("\n");
  const own = ["ListNode", "TreeNode"].filter((node) =>
    new RegExp(String.raw`\b(struct|class)\s+${node}\s*\{`).test(code),
  );
  const variables = signature.parameters.map((_, at) => `judge_argument_${at}`);
  const { callee, heads } = calleeOf(file, code, signature);
  const inner = `${callee}(judge_given...)`;
  const call = `judge_attempts::call<judge_callee>(${variables.join(", ")})`;
  const lines = [
    "#include <bits/stdc++.h>",
    ...own.map((node) => `#define JUDGE_HAS_${node}`),
    `#include "${DRIVER}.h"`,
    ...signature.parameters.map(
      ({ name }, at) => `static judge_driver::Argument ${variables[at]}("${name}");`,
    ),
    callAttempts(heads, signature),
    "#define main solutions_own_main",
    `#include "${basename(file)}"`,
    "#undef main",
    "struct judge_callee {",
    `  template <class... judge_types> auto operator()(judge_types &&...judge_given) -> decltype(void(${inner}));`,
    `  template <class... judge_types> static auto judge_call(judge_types &&...judge_given) { return ${inner}; }`,
    "};",
    `signed main() { return ${signature.isVoid ? `(void)${call}, judge_driver::changed(${variables[0]})` : `judge_driver::returned(${call})`}; }\n`,
  ];
  return { [`${DRIVER}.cpp`]: lines.join("\n"), [`${DRIVER}.h`]: readText(assetPath("driver.h")) };
}

/** LeetCode's compiler has this part of C++23, and many that are installed do not. */
const AT_EXPLICIT_THIS = /^.*error: expected .*\n.*\(\s*this\s+(const\s+)?auto\b/;

/** An error in the driver means that the function has other types, or is not public. */
export function explainInDriver(message: string, signature: Signature): string {
  if (AT_EXPLICIT_THIS.test(message))
    return `A parameter marked with this needs g++ 14 or clang 18, under C++23. Name such a compiler in judge.yaml, or pass the lambda to itself.\n${message}`;
  return isDriver(message.split(":")[0])
    ? `${signature.name} cannot be called as the problem's signature says: ${showSignature(signature)}\n${message}`
    : message;
}
