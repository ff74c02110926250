import MagicString from "magic-string";
import { parseSync, type Node } from "oxc-parser";
import { shorten } from "../core/visible.ts";
import { mutationsIn, type Mutation } from "./operators.ts";

/** A source with one small mistake put in. */
export interface Mutant {
  readonly line: number;
  /** Such as "row < 0 → row <= 0". */
  readonly change: string;
  /** A few words for the kind of mistake, fit for a file's name. */
  readonly kind: string;
  readonly source: () => string;
}

const TYPED_EXPRESSIONS = /^TS(As|Satisfies|NonNull)Expression$|^TSTypeAssertion$/;

function isNode(value: unknown): value is Node {
  return typeof (value as Node | null)?.type === "string";
}

/** Every node that runs: types and imports are left out. */
function* runningNodes(node: Node): Generator<Node> {
  if (node.type === "ImportDeclaration" || (node.type.startsWith("TS") && !TYPED_EXPRESSIONS.test(node.type)))
    return;
  yield node;
  for (const child of Object.values(node).flat()) if (isNode(child)) yield* runningNodes(child);
}

function oneLine(text: string): string {
  return shorten(text.replace(/\s+/g, " ").trim(), 60);
}

function describe(source: string, { start, end, text, context = { start, end } }: Mutation): string {
  const before = oneLine(source.slice(context.start, context.end));
  if (text === "" || text === ";") return `drop ${before}`;
  return `${before} → ${oneLine(source.slice(context.start, start) + text + source.slice(end, context.end))}`;
}

/** The mutants of a TypeScript or JavaScript source, in the order of its text. */
export function mutantsOf(fileName: string, source: string): Mutant[] {
  const { program } = parseSync(fileName, source);
  const mutations = [...runningNodes(program)].flatMap((node) => mutationsIn(node, source));
  const distinct = new Map(
    mutations.map((mutation) => [`${mutation.start} ${mutation.end} ${mutation.text}`, mutation]),
  );
  return [...distinct.values()]
    .toSorted((a, b) => a.start - b.start)
    .map((mutation) => ({
      line: source.slice(0, mutation.start).split("\n").length,
      change: describe(source, mutation),
      kind: mutation.kind,
      source: () => new MagicString(source).update(mutation.start, mutation.end, mutation.text).toString(),
    }));
}
