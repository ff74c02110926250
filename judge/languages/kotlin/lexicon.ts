import { NESTED_COMMENTS, TRIPLE_QUOTES, type Lexicon } from "../../similarity/lexicon.ts";

export const LEXICON: Lexicon = {
  keywords:
    "as break catch class continue do downTo else false finally for fun if in interface is null object return " +
    "super this throw true try until when while",
  types: "val var",
  modifiers: "const internal override private protected public",
  comments: NESTED_COMMENTS,
  texts: TRIPLE_QUOTES,
  imports: /(?:import|package)[ \t]+[\w.*]+/,
};
