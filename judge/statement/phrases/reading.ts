import type { Sentence } from "../formula/sentence.ts";
import type { Layout } from "../layout/layout.ts";

/** What a sentence of the input section has to say, once the layout has been taken from it. */
export interface Remainder {
  readonly sentence: Sentence;
  /** This is the marked sentence, less the words and counts that the layout has used. */
  readonly marked: string;
  /** A phrase with no subject of its own is about these names. */
  readonly about: readonly string[];
  /** It gave a part of the layout, or only says what a name means. So its other words may be anything but a rule. */
  readonly isUnderstood: boolean;
}

/** One way to read the input section. The cases decide among several. */
export interface Reading {
  readonly layout: Layout;
  /** There is one for each sentence of the section. */
  readonly remainders: readonly Remainder[];
  /** Each says what part of the layout was taken from the cases, and not from the words. */
  readonly assumed?: readonly string[];
}
