// What a statement says outside its input: the title, the limits, the tolerance and the signature.
import type { Statement } from "../statement.ts";
import { patternFor, sentencesIn, wordsFor } from "./words.ts";

const NUMBER = String.raw`(\d{1,9}(?:\.\d{1,9})?)`;
/** yukicoder says "1ケース" before the number. */
const GAP = String.raw`[\s:|=]{0,9}(?:1ケース ?)?`;
const TIME = new RegExp(
  `${wordsFor("time")}(?: is| of)?${GAP}${NUMBER} ?(?:(${wordsFor("milliseconds")})|${wordsFor("seconds")})(?=[^a-z]|mem|$)`,
  "i",
);
const MEMORY = new RegExp(`${wordsFor("memory")}(?: is| of)?${GAP}${NUMBER} ?([kmg])`, "i");
const MEBIBYTES: Readonly<Record<string, number>> = { k: 1 / 1024, m: 1, g: 1024 };

export function limitsIn(text: string): Statement["limits"] {
  const plain = text
    .replace(/\$|(?<=\d),(?=\d{3})/g, "")
    .replaceAll("：", ":")
    .replace(/(?<=\d),(?=\d)/g, ".");
  const [time, memory] = [TIME.exec(plain), MEMORY.exec(plain)];
  const timeMs = time && Math.round(Number(time[1]) * (time[2] ? 1 : 1000));
  const memoryMiB = memory && Math.ceil(Number(memory[1]) * MEBIBYTES[memory[2].toLowerCase()]);
  return { ...(timeMs ? { timeMs } : {}), ...(memoryMiB ? { memoryMiB } : {}) };
}

const SITE =
  "Codeforces|Kattis(?:, .*)?|yukicoder|LeetCode|DMOJ.*|CSES|AtCoder.*|CodeChef|Aizu Online Judge|SPOJ.*";
const SITE_NAME = new RegExp(`^(?:${SITE}) [-–|] | [-–|] (?:${SITE})$`, "g");
const LABEL =
  /^(?:(?:Problem|Task|問題) ?(?:[A-Z]\d?|\d+)\b ?[-.:：]?|(?:[A-Z]\d?|Ex)(?: ?[:：]|\. (?![A-Z]\.)| [-–] )|No\. ?\d+ |\d+(?:\. |번: ))\s*/;

export function titleFrom(heading: string): string | undefined {
  const text = heading.slice(0, 200).replace(/\s+/g, " ").replace(SITE_NAME, "");
  return (
    text
      .replace(LABEL, "")
      .replace(/\\\$|[$`]/g, (sign) => sign.slice(1))
      .trim() ||
    text ||
    undefined
  );
}

const [TOLERANCE, ERROR, DIGITS] = [patternFor("tolerance"), patternFor("error"), patternFor("digits")];
const [ABSOLUTE, RELATIVE] = [patternFor("absolute"), patternFor("relative")];
const SMALL =
  /(?:(\d(?:\.\d+)?) ?(?:\\times|\\cdot|[×⋅·*]) ?)?10\}? ?\^ ?[{(]? ?[-−–] ?(\d{1,2})|(?<![\d.])(\d(?:\.\d{1,9})?e-\d{1,2}|0\.\d{1,20})/i;
const COUNTS = "zero one two three four five six seven eight nine ten".split(" ");

function amountIn(sentence: string): number | undefined {
  const small = SMALL.exec(sentence.replace(/\\[,; ]/g, ""));
  if (small) return Number(small[3] ?? `${small[1] ?? 1}e-${small[2]}`);
  const digits = DIGITS.exec(sentence.replaceAll("$", ""))?.[1];
  return (digits && Number(`1e-${COUNTS.includes(digits) ? COUNTS.indexOf(digits) : digits}`)) || undefined;
}

export function toleranceIn(
  output: readonly string[],
  others: readonly string[],
): Pick<Statement, "tolerance" | "toleranceIsOnly"> {
  const said = output.flatMap(sentencesIn);
  const candidates = [
    ...[...said, ...others.flatMap(sentencesIn)].filter((each) => TOLERANCE.test(each)),
    ...said.filter((each) => ERROR.test(each) || DIGITS.test(each)),
  ];
  for (const sentence of candidates) {
    const tolerance = amountIn(sentence);
    if (!tolerance) continue;
    const [isAbsolute, isRelative] = [ABSOLUTE, RELATIVE].map((word) =>
      candidates.some((each) => word.test(each)),
    );
    if (isAbsolute === isRelative) return { tolerance };
    return { tolerance, toleranceIsOnly: isAbsolute ? "absolute" : "relative" };
  }
  return {};
}

const STARTER = /\bfunction (\w{1,100}\([^{}]{0,1000}\): [^{}\n]{1,100}?) ?\{/;

/** It is as it was written, so that the loader can say what is wrong with a type. */
export function signatureIn(text: string): string | undefined {
  return STARTER.exec(text)?.[1].replace(/\s+/g, " ").trim();
}
