// This cuts a source into words, with no parser, so that one which does not compile is read too.
import { memoised } from "../core/collections.ts";
import { lineFinder } from "../core/lines.ts";
import type { Lexicon } from "./lexicon.ts";

export interface Word {
  readonly kind: "name" | "keyword" | "type" | "text" | "sign";
  readonly text: string;
  readonly line: number;
}

const QUOTED = /"(?:\\[^]|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;
const NAME = /[A-Za-z_$\u00aa-\u1fff\u3001-\ufefe][\w$\u00aa-\u1fff\u3001-\ufefe]*/;
/** A number is a sign too. */
const SIGN = /\d\w*(?:[.']\d\w*)*|\+\+|--|&&|\|\||<<|::|->|=>|[=!]==?|[-+*/%&|^<>:]=|\S/;

const scannerOf = memoised(({ comments, imports, texts, ...lists }: Lexicon) => {
  const either = (...parts: (RegExp | undefined)[]): string =>
    parts.flatMap((part) => part?.source ?? []).join("|");
  const kinds = new Map<string, Word["kind"] | "modifier">();
  for (const kind of ["keyword", "type", "modifier"] as const)
    for (const word of lists[`${kind}s`]?.split(" ") ?? []) kinds.set(word, kind);
  const pattern = `(?<skipped>${either(comments, imports)})|(?<literal>${either(texts, QUOTED)})|(?<name>${NAME.source})|${SIGN.source}`;
  return { kinds, pattern: new RegExp(pattern, "g") };
});

/** The kind of quotes, the spaces, and the names that are filled in tell nothing of who wrote a text. */
function contentOf(literal: string): string {
  return literal.replace(/^[\w@$]*#*["'`]+|\$?\{[^{}]*\}|\$\w+|["'`]/g, "").replace(/\s+/g, " ");
}

/** Leaves out comments, imports and modifiers. */
export function wordsOf(source: string, lexicon: Lexicon): Word[] {
  const { kinds, pattern } = scannerOf(lexicon);
  const lineAt = lineFinder(source);
  const words: Word[] = [];
  for (const { 0: text, groups, index } of source.matchAll(pattern)) {
    const { skipped, literal, name } = groups!;
    const kind = literal ? "text" : name ? (kinds.get(name) ?? "name") : "sign";
    if (skipped === undefined && kind !== "modifier")
      words.push({ kind, text: literal ? contentOf(literal) : text, line: lineAt(index) });
  }
  return words;
}
