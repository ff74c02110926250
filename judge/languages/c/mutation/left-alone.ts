// Some parts of C and C++ get no mutants, since those would teach nothing or could not be switched on.
import { groupBy } from "../../../core/collections.ts";
import { nodesIn, partsOf, type SyntaxNode } from "../../../mutation/tree.ts";
import { macrosLike, type Macros } from "./preprocess.ts";

/** This matches code that reads the input, sets up the streams or helps with debugging. */
export const INPUT =
  /\b(f?scanf|cin|f?gets|getc(har\w*)?|fgetc|getline|f?read|read[A-Z_]\w*|freopen|fopen|fclose|setv?buf|sync_with_stdio|cout\.tie|cerr|stderr|assert)\b/;
const NEVER_MUTATED = /^(TemplateArgumentList|SizeofExpression|StaticAssertDeclaration|ParameterList)$/;

function wordsIn(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}

export function leftAlone(sources: readonly string[], macros: Macros): (node: SyntaxNode) => boolean {
  const reading = macrosLike(macros, INPUT);
  const declaring = macrosLike(macros, /;|^[\w:]+(<.*>)?[\s*&]+\w/);
  const mentions = groupBy(sources.flatMap(wordsIn), String);

  /** A function is skipped if the compiler runs it, if it reads the input, or if nothing calls it. */
  function isSkippedFunction({ text, children }: SyntaxNode): boolean {
    const head = text.slice(0, text.indexOf("{"));
    const name = children.find((child) => child.name === "FunctionDeclarator")?.children[0];
    const isUnused =
      name?.name === "Identifier" &&
      mentions.get(name.text)?.length === 1 &&
      !/\b(main|constructor|destructor)\b/.test(head);
    return (
      isUnused ||
      /\bconst(expr|eval)\b/.test(head) ||
      (/read|scan|get|next/i.test(head) && /getc|fread/.test(text))
    );
  }

  return function isLeftAlone(node: SyntaxNode): boolean {
    const { name, text, children, parent } = node;
    if (
      parent?.name === "IfStatement" &&
      parent.children[1]?.name === "constexpr" &&
      !name.endsWith("Statement")
    )
      return true;
    switch (name) {
      case "FunctionDefinition":
        return isSkippedFunction(node);
      case "ForStatement":
      case "ForRangeLoop": {
        const body = children[children.length - 1];
        const statements = body.name === "CompoundStatement" ? partsOf(body) : [body];
        return INPUT.test(body.text) && statements.every(isLeftAlone);
      }
      case "ReturnStatement":
        return /^return\W*0\W*$/.test(text) && /^[\w\s]*\bmain\b/.test(parent?.parent?.text ?? "");
      case "ExpressionStatement":
      case "Declaration":
      case "ConditionClause": {
        if (nodesIn(node).some((inner) => inner.name === "LambdaExpression")) return false;
        const words = wordsIn(text);
        // The braces round its versions would hide what a macro declares.
        const mayDeclare = name === "ExpressionStatement" && declaring.includes(words[0]);
        return mayDeclare || INPUT.test(text) || words.some((word) => reading.includes(word));
      }
      default:
        return NEVER_MUTATED.test(name);
    }
  };
}
