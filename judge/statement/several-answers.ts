import type { Statement } from "./statement.ts";

const ENGLISH = [
  /\b(print|output|return|report|give)\s+any\b(?!\s+(extra|additional|leading|trailing|unnecessary|spaces?|blank|other))/i,
  /\bany\b[^.]{0,80}\b(will be|is|are|would be) (considered |judged |also )?(as )?(accepted|acceptable|correct|fine)\b/i,
  /\bany (one )?of them\b[^.]{0,20}\bwill do\b|\bany (one )?will do\b/i,
  /\b(multiple|several|many|more than one)\b[^.]{0,60},[^.]{0,40}\b(any|whichever|arbitrary)\b/i,
  /\b(print|output|return)(ed)?\b[^.]{0,100}\bin (any|arbitrary) order\b/i,
];
const JAPANESE = [
  /(どれ|いずれ|どちら|どの[^。]{0,12})を出力しても/,
  /複数[^。]{0,40}(どれ|いずれ)(でも|も正解|か)/,
  /(任意の|どのような|好きな)順[^。]{0,10}出力/,
];
/** A tolerance allows many answers too, and needs no checker program. */
const TOLERANCE = /\berror\b|\bprecision\b|\btolerance\b|誤差/i;

/** Gives the sentence by which more than one output is right, if there is one. */
export function severalAnswers({ legend, output }: Statement): string | undefined {
  return [...output, ...legend]
    .flatMap(({ text }) => text.split(/(?<=\.)\s+|(?<=[。．])/))
    .find((each) => !TOLERANCE.test(each) && [...ENGLISH, ...JAPANESE].some((phrase) => phrase.test(each)));
}
