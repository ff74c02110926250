// Only this file calls acorn and oxc. Both recurse, so only parse.ts and its process may call it.
import type { Options, Program as Syntax } from "acorn";
import type { Comment, Program } from "oxc-parser";
import { MOST_SOURCE_DEPTH } from "../../../core/source-limits.ts";

export interface Parsed {
  readonly program: Program;
  readonly comments: readonly Comment[];
}

/** Every cycle of calls in acorn passes through one of these. */
const RECURSIVE = [
  "parseStatement",
  "parseMaybeAssign",
  "parseMaybeUnary",
  "parseExprOp",
  "parseExprAtom",
  "parseBindingAtom",
  "regexp_disjunction",
  "regexp_classContents",
];

/** More would not fit the judge's heap. */
const MOST_NODES = 2_000_000;

export class TooManyCalls extends Error {}

type Method = (this: unknown, ...values: unknown[]) => unknown;

/**
 * Parses JavaScript with acorn as leniently as it can, or gives undefined. It counts its nested calls, since V8 may
 * abort when a stack runs out inside a regular expression.
 */
export async function withAcorn(code: string, mostCalls: number): Promise<Syntax | undefined> {
  // oxlint-disable-next-line no-restricted-imports
  const { Parser } = await import("acorn");
  let [calls, nodes] = [0, 0];
  class CountingParser extends Parser {}
  const methods = CountingParser.prototype as unknown as Record<string, Method>;
  for (const name of RECURSIVE) {
    const inner = methods[name];
    methods[name] = function (...values) {
      if (++calls > mostCalls) throw new TooManyCalls();
      const result = inner.apply(this, values);
      calls--;
      return result;
    };
  }
  const { finishNode } = methods;
  methods.finishNode = function (node, type) {
    if (++nodes > MOST_NODES) throw new RangeError();
    return finishNode.call(this, node, type);
  };
  const options: Options = {
    ecmaVersion: "latest",
    allowReturnOutsideFunction: true,
    allowImportExportEverywhere: true,
  };
  // In a script, `await` may be a name.
  for (const allowAwaitOutsideFunction of [true, false]) {
    try {
      [calls, nodes] = [0, 0];
      return CountingParser.parse(code, { ...options, allowAwaitOutsideFunction });
    } catch (error) {
      if (error instanceof TooManyCalls) throw error;
    }
  }
  return undefined;
}

/** Lists a tree's nodes, level by level. The objects in a node that have no type count as nodes too. */
export function levelsOf(root: object): object[][] {
  const levels: object[][] = [];
  for (let level = [root]; level.length > 0;) {
    levels.push(level);
    level = level.flatMap((node) =>
      Object.values(node)
        .flat()
        .filter((part) => part instanceof Object),
    );
  }
  return levels;
}

/**
 * Parses TypeScript or JavaScript with oxc, which is native, so a very deep source ends the process. It gives undefined
 * if the tree is too deep to walk.
 */
export async function withOxc(name: string, text: string, isModule: boolean): Promise<Parsed | undefined> {
  // oxlint-disable-next-line no-restricted-imports
  const { parseSync } = await import("oxc-parser");
  const { program, comments } = parseSync(name, text, isModule ? { sourceType: "module" } : {});
  return levelsOf(program).length > MOST_SOURCE_DEPTH ? undefined : { program, comments };
}
