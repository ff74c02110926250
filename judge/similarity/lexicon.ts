/**
 * This is what `grade --similar` must know of a language, to cut a source into tokens. The patterns become parts of one,
 * so they have no flags, and refer to their groups by name.
 */
export interface Lexicon {
  /** These words are not names. Spaces part them. */
  readonly keywords: string;
  /** These are plain types, and the words that declare a variable. They are left out, and so is a bare `int a, b;`. */
  readonly types?: string;
  /** These words are left out too, since they are easily added or taken away, as `final` is. */
  readonly modifiers?: string;
  /** This matches a comment. One that is never closed runs to the end, so that no end is looked for twice. */
  readonly comments: RegExp;
  /** This matches a literal that is more than one line between two quotes, and is tried before those. */
  readonly texts?: RegExp;
  /** This matches an import or the like, which a tool may have written. */
  readonly imports?: RegExp;
}

export const C_COMMENTS = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;

/** In these, one comment may lie inside another. */
export const NESTED_COMMENTS = /\/\/.*|\/\*(?:\/\*[^]*?(?:\*\/|$)|[^])*?(?:\*\/|$)/;

export const TRIPLE_QUOTES = /"""[^]*?(?:"""|$)/;

/** A language from judge.yaml gets what many languages have. */
export const PLAIN_LEXICON: Lexicon = {
  keywords:
    "and begin break case class continue def do elif else elseif elsif end false fn for foreach fun func function " +
    "if in match new nil not null of or procedure repeat return sub switch then true until when while",
  types: "const let local my var",
  comments: new RegExp(String.raw`${C_COMMENTS.source}|(?<!\S)(?:#(?!\w)|--).*|#(?<=(?:^|\n)[ \t]*#).*`),
};
