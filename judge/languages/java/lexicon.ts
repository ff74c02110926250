import { C_COMMENTS, TRIPLE_QUOTES, type Lexicon } from "../../similarity/lexicon.ts";

export const LEXICON: Lexicon = {
  keywords:
    "assert break case catch class continue default do else enum extends false finally for if implements " +
    "instanceof interface new null return super switch this throw throws true try while",
  types: "boolean byte char double float int long short var void",
  modifiers: "abstract final private protected public static",
  comments: C_COMMENTS,
  texts: TRIPLE_QUOTES,
  imports: /(?:import|package)\s+(?:static\s+)?[\w.*]+|@Override/,
};
