import { NESTED_COMMENTS, type Lexicon } from "../../similarity/lexicon.ts";

export const LEXICON: Lexicon = {
  keywords:
    "as break continue else enum false fn for if impl in loop match move ref return self struct trait true type " +
    "where while",
  types: "bool char const f32 f64 i8 i16 i32 i64 i128 isize let static u8 u16 u32 u64 u128 usize",
  modifiers: "mut pub",
  comments: NESTED_COMMENTS,
  // A string may have several lines. A lifetime has one quote, and counts as an empty text.
  texts: /b?r(?<marks>#{0,16})"[^]*?(?:"\k<marks>|$)|"(?:\\[^]|[^"\\])*"?|'(?=\w+\b(?!'))/,
  imports: /use\s[\w\s:{},*]*|mod\s+\w+\s*;/,
};
