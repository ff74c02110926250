// This finds where a build of C or C++ can choose between versions of the code while it runs.
import { memoised } from "../../../core/collections.ts";
import { operationsOf, type Dialect } from "../../../mutation/operations.ts";
import type { SwitchSite } from "../../../mutation/operators.ts";
import { ancestry, partsOf, type SyntaxNode } from "../../../mutation/tree.ts";

export const C: Dialect = {
  precedence: ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"].map((level) =>
    level.split(" "),
  ),
  operators: {},
};

const SIMPLE_STATEMENT = /^(Expression|Return|Break|Continue)Statement$/;

export function isInFunction(node: SyntaxNode): boolean {
  return ancestry(node).some(({ name }) => name === "CompoundStatement");
}

/** Checks a statement against the text round it, since the parser may have taken a declaration for one. */
export function isSurelyStatement(node: SyntaxNode, text: string): boolean {
  const first =
    node.name === "ExpressionStatement" && node.children[0] && operationsOf(node.children[0], C)[0];
  const follows = /([;{}):]|\belse|\bdo)$/.test(text.slice(0, node.start).trimEnd().slice(-5));
  return (
    follows && /[;}]$/.test(node.text) && isInFunction(node) && !(first && /^[<*&]$/.test(first.operator))
  );
}

/** Says whether a declaration's values may be worked out while the program runs. */
function takesAnyValue(declaration: SyntaxNode, isCpp: boolean): boolean {
  const has = (word: string): boolean => declaration.children.some(({ name }) => name === word);
  if (!isCpp) return isInFunction(declaration) && !has("static");
  // A plain constant may be the size of an array.
  const isConstant = has("const") && (!isInFunction(declaration) || !/=.*\b[a-z]/s.test(declaration.text));
  return !has("constexpr") && (!isConstant || declaration.text.includes("{"));
}

function formOf(node: SyntaxNode, text: string, isCpp: boolean): SwitchSite["form"] | undefined {
  const { name, parent } = node;
  if (SIMPLE_STATEMENT.test(name)) return isSurelyStatement(node, text) ? "statement" : undefined;
  if (!parent || !/^[A-Z]/.test(name) || /Statement$|^Declaration$|List$/.test(name)) return undefined;
  if (parent.name === "DoStatement") return "condition";
  if (parent.name === "ConditionClause") {
    if (parent.hasError || partsOf(parent).length > 1) return undefined;
    return parent.parent?.name === "SwitchStatement" ? "value" : "condition";
  }
  if (parent.name === "ForStatement") {
    const isBetweenSemicolons =
      text.slice(0, node.start).trimEnd().endsWith(";") && /^\s*;/.test(text.slice(node.end));
    return isBetweenSemicolons ? "condition" : "effect";
  }
  const holder = ancestry(parent).find((each) => !/^(Initializer|Argument)List$/.test(each.name));
  const isValue =
    holder?.name === "InitDeclarator" && holder.children[0] !== node && name !== "InitializerPair";
  return isValue && holder.parent && takesAnyValue(holder.parent, isCpp) ? "value" : undefined;
}

/**
 * Finds the smallest whole statement or expression round a node. Each version is a copy of all of it, so that it has
 * its own types, overloads and precedence, just as it would alone.
 */
export function siteFinder(text: string, isCpp: boolean): (node: SyntaxNode) => SwitchSite | undefined {
  // All the parts of a long statement lead to the same one.
  const siteOf = memoised((node: SyntaxNode): SwitchSite | undefined => {
    const form = formOf(node, text, isCpp);
    if (form) return node.hasError ? undefined : { start: node.start, end: node.end, form };
    return node.parent && !/Statement$|^Declaration$/.test(node.name) ? siteOf(node.parent) : undefined;
  });
  return siteOf;
}
