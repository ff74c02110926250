import type { Lexicon } from "../../similarity/lexicon.ts";

export const LEXICON: Lexicon = {
  keywords:
    "False None True and as assert break class continue def del elif else except finally for from global if in is " +
    "lambda nonlocal not or raise return try while with yield",
  modifiers: "pass",
  // A long string that starts a line is a docstring.
  comments: /#.*|(?="""|''')(?<=(?:^|\n)[ \t]*)(?<doc>"""|''')[^]*?(?:\k<doc>|$)/,
  texts:
    /[bfrBFR]{0,2}(?:(?<quotes>"""|''')[^]*?(?:\k<quotes>|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?)/,
  imports: /(?:from[ \t]+[\w.]+[ \t]+)?import[ \t][\w \t.,*]*/,
};
