// This makes the tokens that are compared. What is easy to change in a copy is left out, or written in one way.
import { TokenHash } from "@dodona/dolos-core";
import { memoised } from "../core/collections.ts";
import type { Lexicon } from "./lexicon.ts";
import { wordsOf, type Word } from "./words.ts";

export interface Source {
  readonly text: string;
  readonly lexicon: Lexicon;
}

export interface Token {
  /** A literal text starts with a double quote, and nothing else does. */
  readonly text: string;
  readonly hash: number;
  /** This is the place of its source among those of the program. */
  readonly source: number;
  readonly line: number;
}

const NAME = "name";
const LAYOUT = new Set(["{", "}", ";", "\\"]);
const MEMBER = new Set([".", "::", "->"]);
const DEFINES = new Set(["class", "def", "define", "fn", "fun", "func", "function", "struct", "sub"]);
const SAME = new Map<string, readonly string[]>([
  ...["for", "foreach", "while", "do"].map((word) => [word, ["loop"]] as const),
  ["elif", ["else", "if"]],
  ["===", ["=="]],
  ["!==", ["!="]],
  [":=", ["="]],
]);

const signAt = (words: readonly Word[], at: number): string =>
  words[at]?.kind === "sign" ? words[at].text : "";

/** Gives the function that these brackets are part of the definition of, if what is around them shows one. */
function definedBy(words: readonly Word[], open: number, close: number): Word | undefined {
  const [before, after] = [signAt(words, open - 2), words[close + 1]?.text];
  // The brackets hold a method's receiver.
  if (DEFINES.has(words[open - 1]?.text))
    return signAt(words, close + 2) === "(" ? words[close + 1] : undefined;
  const isHead = after === "{" || after === "throws" || (after === ":" && LAYOUT.has(before));
  return isHead && !MEMBER.has(before) ? words[open - 1] : undefined;
}

/** The names of a library's functions say what a program does, and cannot be changed. All others can. */
function ownNamesIn(sources: readonly (readonly Word[])[]): Record<"functions" | "others", Set<string>> {
  const [functions, others] = [new Set<string>(), new Set<string>()];
  for (const words of sources) {
    const open: number[] = [];
    for (const [at, { kind, text, line }] of words.entries()) {
      const [sign, before] = [signAt(words, at), words[at - 1]];
      if (sign === "(") open.push(at);
      const defined = sign === ")" ? definedBy(words, open.pop() ?? -1, at) : undefined;
      if (defined?.kind === "name") functions.add(defined.text);
      if (kind !== "name") continue;
      const isDeclared = before?.kind === "type" || (before?.kind === "name" && before.line === line);
      if (DEFINES.has(before?.text) || (isDeclared && signAt(words, at + 1) === "(")) functions.add(text);
      else if (signAt(words, at + 1) !== "(" && !MEMBER.has(signAt(words, at - 1))) others.add(text);
    }
  }
  return { functions, others };
}

/** Gives the place of the semicolon, if `int a, b;` starts here. */
function endOfBareDeclaration(words: readonly Word[], start: number): number | undefined {
  let at = start + 1;
  while (words[at]?.kind === "name" && signAt(words, at + 1) === ",") at += 2;
  return words[at]?.kind === "name" && signAt(words, at + 1) === ";" ? at + 1 : undefined;
}

export function tokensOf(sources: readonly Source[]): Token[] {
  const all = sources.map(({ text, lexicon }) => wordsOf(text, lexicon));
  const { functions, others } = ownNamesIn(all);

  function textsAt(words: readonly Word[], at: number): readonly string[] {
    const { kind, text } = words[at];
    if (kind === "text") return [`"${text}`];
    if (kind === "name") {
      const isOwn = functions.has(text) || (others.has(text) && !MEMBER.has(signAt(words, at - 1)));
      return [signAt(words, at + 1) === "(" && !isOwn ? `${text}()` : NAME];
    }
    if (kind === "type" || LAYOUT.has(text)) return [];
    if (/^[-+*/%&|^]=$/.test(text)) return ["=", NAME, text[0]];
    if (text !== "++" && text !== "--") return SAME.get(text) ?? [text];
    return ["=", NAME, text[0], "1"];
  }

  const hashOf = memoised((text: string) => new TokenHash().hashToken(text));
  const tokens: Token[] = [];
  for (const [source, words] of all.entries())
    for (let at = 0; at < words.length; at++) {
      const { kind, line } = words[at];
      if (kind === "type") at = endOfBareDeclaration(words, at) ?? at;
      else for (const text of textsAt(words, at)) tokens.push({ text, hash: hashOf(text), source, line });
    }
  return tokens;
}
