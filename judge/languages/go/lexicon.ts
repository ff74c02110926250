import { C_COMMENTS, type Lexicon } from "../../similarity/lexicon.ts";

export const LEXICON: Lexicon = {
  keywords:
    "break case chan continue default defer else false for func go goto if interface map nil range return select " +
    "struct switch true type",
  types: "bool byte const float32 float64 int int32 int64 rune string uint uint32 uint64 var",
  comments: C_COMMENTS,
  texts: /`[^`]*`?/,
  imports: /package\s+\w+|import\s*(?:\([^()]*\)|"[^"\n]*")/,
};
