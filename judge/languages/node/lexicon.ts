import { C_COMMENTS, type Lexicon } from "../../similarity/lexicon.ts";

/** JavaScript shares it with TypeScript. */
export const LEXICON: Lexicon = {
  keywords:
    "await break case catch class continue default delete do else extends false finally for function if in " +
    "instanceof interface new null of return super switch this throw true try typeof undefined while yield",
  types: "const let var",
  modifiers: "async export private protected public readonly static",
  comments: C_COMMENTS,
  // The second is a regular expression, which stands only where a value may start.
  texts: /`(?:\\[^]|[^`\\])*`?|\/(?<=[(,=:!&|?]\s{0,8}\/)(?:\\.|\[[^\]\n]{0,80}\]|[^/\\\n[]){1,200}\//,
  imports: /import\s[\w\s{},*$]{0,400}["'][^"'\n]*["']|["']use strict["']/,
};
