// This puts counters into the text of TypeScript and JavaScript. It adds no line, so lines keep their numbers.
import MagicString from "magic-string";
import type { Node, Program } from "oxc-parser";
import { lineFinder } from "../../../core/lines.ts";
import type { CounterSite } from "../../../coverage/coverage.ts";
import { COMPARERS, COUNTERS, javascriptRuntime } from "./runtime.ts";

export interface ParsedScript {
  readonly file: string;
  readonly text: string;
  readonly program: Program;
}

/** A function may be run from its text, where the counters are unknown. */
const RUNS_TEXT = /\beval["']?\s*:|\brunIn\w*Context\b/;
const STARTS_OTHERS = /\b(worker_threads|child_process)\b/;

function isNode(value: unknown): value is Node {
  return typeof (value as Node | null)?.type === "string";
}

/** Finds where a statement can go without coming before a directive such as "use strict". */
function afterDirectives(body: readonly Node[], start: number): number {
  return body.findLast((statement) => "directive" in statement && statement.directive)?.end ?? start;
}

/** Adds the source's sites to `sites`. The function that it returns gives the new text, once the runtime is known. */
function instrument(
  { file, text, program }: ParsedScript,
  sites: CounterSite[],
): (runtime: string) => string {
  const lineAt = lineFinder(text);
  const code = new MagicString(text);
  const siteAt = (offset: number): number => sites.push({ file, line: lineAt(offset) }) - 1;
  const count = (offset: number): string => `${COUNTERS}.counts[${siteAt(offset)}]++`;
  // Outer nodes are wrapped first.
  const wrap = ({ start, end }: Node, before: string, after: string): void =>
    void code.appendRight(start, before).prependLeft(end, after);
  const countStatement = (node: Node): void => wrap(node, `{${count(node.start)};`, "}");
  const countValue = (node: Node): void => wrap(node, `(${count(node.start)}, `, ")");

  function visit(node: Node): void {
    switch (node.type) {
      // Its members must stay constants.
      case "TSEnumDeclaration":
        return;
      case "IfStatement":
        if (node.alternate) countStatement(node.alternate);
        else code.prependLeft(node.end, ` else ${count(node.start)};`);
        countStatement(node.consequent);
        break;
      case "ForStatement":
      case "ForInStatement":
      case "ForOfStatement":
      case "WhileStatement":
      case "DoWhileStatement":
      case "CatchClause":
        countStatement(node.body);
        break;
      case "SwitchCase":
        if (node.consequent[0]) code.appendRight(node.consequent[0].start, `${count(node.start)};`);
        break;
      case "ConditionalExpression":
        countValue(node.consequent);
        countValue(node.alternate);
        break;
      case "LogicalExpression":
        countValue(node.right);
        break;
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        if (node.body?.type === "BlockStatement")
          code.appendLeft(afterDirectives(node.body.body, node.body.start + 1), `;${count(node.start)};`);
        else if (node.body) countValue(node.body);
        break;
      case "BinaryExpression":
        if (!Object.hasOwn(COMPARERS, node.operator)) break;
        wrap(node, ` ${COUNTERS}.${COMPARERS[node.operator]}(${siteAt(node.left.end)}, `, ")");
        code.update(
          node.left.end,
          node.right.start,
          `,${text.slice(node.left.end, node.right.start).replace(/./g, "")}`,
        );
        break;
      case "CallExpression":
        // What a program does in its own handler of "exit" counts too.
        if (
          /\bprocess\s*\.\s*(on|once|addListener)\(\s*["'`]exit\b/.test(
            text.slice(node.callee.start, node.arguments[0]?.end ?? 0),
          )
        )
          wrap(node, ` ${COUNTERS}.writeLast(`, ")");
    }
    for (const child of Object.values(node).flat()) if (isNode(child)) visit(child);
  }

  visit(program);
  const top = afterDirectives(program.body, program.body[0]?.start ?? 0);
  return (runtime) => (program.body.length > 0 ? code.appendLeft(top, runtime).toString() : text);
}

/** Gives the texts with counters, in the same order, or undefined if the program cannot have any. */
export function instrumentJavaScript(
  sources: readonly ParsedScript[],
): { texts: string[]; sites: CounterSite[] } | undefined {
  if (sources.some(({ text }) => RUNS_TEXT.test(text))) return undefined;
  const sites: CounterSite[] = [];
  const finishers = sources.map((source) => instrument(source, sites));
  const isShared = sources.some(({ text }) => STARTS_OTHERS.test(text));
  return { texts: finishers.map((finish) => finish(javascriptRuntime(sites.length, isShared))), sites };
}
