// The reader keeps no lines, so a sentence is found again in the file by its letters and digits.
import { lineFinder } from "../../core/lines.ts";

const MARKUP = { tex: /(?<!\\)%.*|\\[a-zA-Z]+/g, md: /<!--[^]*?-->|\\[a-zA-Z]+|&\w+;|<\/?[a-z]+>/g };
const KEPT = /[\p{L}\p{N}]/gu;

const plain = (char: string): string => char.normalize("NFKC").toLowerCase();
const lettersOf = (text: string): string => (text.match(KEPT) ?? []).map(plain).join("");

/** It gives the line where `words` stand. Of several places, it takes the one with most of the sentence around it. */
export function lineOfWords(text: string, kind: "md" | "tex", sentence: string, words: string): number {
  const offsets: number[] = [];
  let letters = "";
  for (const { 0: char, index } of text
    .replace(MARKUP[kind], (markup) => " ".repeat(markup.length))
    .matchAll(KEPT)) {
    letters += plain(char);
    while (offsets.length < letters.length) offsets.push(index);
  }
  const [before, after] = [sentence.indexOf(words), sentence.indexOf(words) + words.length].map(
    (end) => lettersOf(sentence.slice(0, end)).length,
  );
  const wanted = lettersOf(sentence);
  const run = (at: number, from: number, step: 1 | -1): number => {
    let count = 0;
    while (
      wanted[from + count * step] !== undefined &&
      letters[at + count * step] === wanted[from + count * step]
    )
      count++;
    return count;
  };
  // A macro or a symbol may break the match at any place, so each side counts by itself.
  const scoreAt = (at: number): number => {
    const onwards = run(at, before, 1);
    const isLonger =
      onwards >= wanted.length - before && /\d\d/.test(letters.slice(at + onwards - 1, at + onwards + 1));
    const isAdjacent = offsets[at + onwards] - offsets[at + onwards - 1] === 1;
    return (
      onwards +
      run(at - 1, before - 1, -1) +
      (onwards >= after - before && !(isLonger && isAdjacent) ? wanted.length : 0)
    );
  };
  let [best, most] = [0, -1];
  for (let at = 0; at < letters.length; at++) {
    const score = scoreAt(at);
    if (score > most) [best, most] = [at, score];
  }
  return lineFinder(text)(offsets[best] ?? 0);
}
