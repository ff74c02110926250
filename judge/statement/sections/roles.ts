// What a heading says of the section under it.
import { anyOf } from "../../input/headings.ts";

export type Role =
  | "legend"
  | "input"
  | "output"
  | "constraints"
  | "scoring"
  | "interaction"
  | "notes"
  | "samples"
  | "sample input"
  | "sample output";

const [SAMPLE, INPUT, OUTPUT] = [anyOf("sample"), anyOf("input"), anyOf("output")];
const NUMBER = String.raw`(?: ?[#№]? ?\d+)?`;
const FORMAT = `s?(?: ?${anyOf("format")})?`;
const BOTH = `(?:${INPUT} ?(?:and|[/&・と])? ?${OUTPUT}|${anyOf("both")})`;

const PATTERNS: readonly (readonly [Role, string])[] = [
  ["samples", `${SAMPLE}${NUMBER}|${SAMPLE} ?${BOTH}${NUMBER}|${BOTH} ?の?${SAMPLE}${NUMBER}`],
  [
    "sample input",
    `${SAMPLE}${NUMBER} ?${INPUT}${NUMBER}|${INPUT} ?の?${SAMPLE}${NUMBER}|${INPUT} ?#? ?\\d+`,
  ],
  [
    "sample output",
    `${SAMPLE}${NUMBER} ?${OUTPUT}(?: for ${INPUT})?${NUMBER}|${OUTPUT} ?(?:の|for (?:the )?)?${SAMPLE}(?: ${INPUT})?${NUMBER}|${OUTPUT} ?#? ?\\d+|${anyOf("expected")}${NUMBER}|${INPUT}${SAMPLE}${NUMBER} ?に対する${OUTPUT}${SAMPLE}?`,
  ],
  ["input", `(?:The |Standard )?(?:${INPUT}|${BOTH})${FORMAT}`],
  ["output", `(?:The |Standard )?${OUTPUT}${FORMAT}`],
  ["constraints", anyOf("constraints")],
  ["scoring", `${anyOf("scoring")}(?:${NUMBER}|${NUMBER}(?<=\\d) ?[-:[].*)`],
  ["interaction", anyOf("interaction")],
  ["legend", anyOf("legend")],
  [
    "notes",
    `(?:${SAMPLE}${NUMBER} ?)?${anyOf("other")}(?: (?:for|of|on|to) [\\w #]{1,30}(?=$)|\\{\\d\\})?${NUMBER}`,
  ],
];
const ROLES = PATTERNS.map(([role, pattern]) => [role, new RegExp(`^(?:${pattern})$`, "iu")] as const);
const BUTTONS = new RegExp(`(?: ?${anyOf("buttons")})+$`, "i");
const MOST_CHARACTERS = 100;

/** A message lists these where a statement has no such section. */
export const LOOKED_FOR = {
  input: ["Input", "Input Format", "入力"],
  constraints: ["Constraints", "制約"],
  samples: ["Sample Input", "Sample Output", "Example", "入力例", "出力例"],
} as const;

export const withoutButtons = (heading: string): string => heading.replace(BUTTONS, "");

export function roleOf(heading: string): Role | undefined {
  if (heading.length > MOST_CHARACTERS) return undefined;
  const words = heading
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .replace(/^[ \\[【<■●◆]+|^\d\. |[ \]】>:.]+$/g, "")
    .replace(BUTTONS, "")
    .replace(/ ?\([^()]*\)$/, "")
    .replace(/[ :]+$/, "");
  return ROLES.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Reads a line such as "Input: n = 3". */
export function labelOf(line: string): { role: Role; rest: string } | undefined {
  const colon = line.slice(0, MOST_CHARACTERS).search(/[:：]/);
  const role = roleOf(colon < 0 ? line : line.slice(0, colon));
  return role && { role, rest: colon < 0 ? "" : line.slice(colon + 1).trim() };
}
