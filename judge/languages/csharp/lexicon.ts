import { C_COMMENTS, type Lexicon } from "../../similarity/lexicon.ts";

export const LEXICON: Lexicon = {
  keywords:
    "as base break case catch class continue default do else enum false finally for foreach goto if in interface " +
    "is new null out ref return struct switch this throw true try typeof using while",
  types: "bool byte char decimal double float int long object short string uint ulong var void",
  modifiers: "abstract const internal override private protected public readonly sealed static virtual",
  comments: C_COMMENTS,
  texts: /\$*"""[^]*?(?:"""|$)|(?:@\$?|\$@)"(?:""|[^"])*"?|\$"(?:\\.|[^"\\\n])*"?/,
  imports: /using\s+(?:static\s+)?[\w.]+\s*;|namespace\s+[\w.]+|#.*/,
};
