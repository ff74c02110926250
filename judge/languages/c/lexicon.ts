import { C_COMMENTS, type Lexicon } from "../../similarity/lexicon.ts";

/** C shares it with C++. */
export const LEXICON: Lexicon = {
  keywords:
    "break case catch class continue default define delete do else enum false for goto if new nullptr operator " +
    "return sizeof struct switch template this throw true try typedef typename union using while",
  types: "auto bool char double float int long short signed size_t unsigned void",
  modifiers: "const constexpr extern inline private protected public register static virtual volatile",
  comments: C_COMMENTS,
  texts: /R"(?<mark>[^\s()\\]{0,16})\([^]*?(?:\)\k<mark>"|$)/,
  imports: /#[ \t]*(?:include|pragma)\b.*|using\s+namespace\s+\w+|std\s*::/,
};
