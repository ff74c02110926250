// A mutant schema is one source that holds many mutants, of which an environment variable switches one on.
import MagicString from "magic-string";
import { groupBy } from "../../../core/collections.ts";
import { mutated } from "../../../mutation/mutants.ts";
import type { Mutation, SwitchSite } from "../../../mutation/operators.ts";
import type { MutantSchema } from "../../../program/abilities/mutator.ts";

/** This variable holds the number of the mutant. Without it the program is the original. */
export const SWITCH = "JUDGE_MUTANT";

// It includes no header, whose names could clash with the solution's. 101 is the earliest priority that a program's
// constructor may have.
const PRELUDE = `#ifndef JUDGE_QUOTE
#define JUDGE_QUOTE(text) #text
#define JUDGE_SYMBOL(prefix, name) JUDGE_QUOTE(prefix) #name
extern char *judge_getenv(const char *) __asm__(JUDGE_SYMBOL(__USER_LABEL_PREFIX__, getenv));
__attribute__((weak)) short judge_mutant;
__attribute__((constructor(101))) static void judge_switch(void) {
  const char *judge_digit = judge_getenv("${SWITCH}");
  for (judge_mutant = 0; judge_digit && *judge_digit; judge_digit++) judge_mutant = judge_mutant * 10 + *judge_digit - '0';
}
#endif
`;

const CONVERSION = { condition: "!!", effect: "(void)", value: "" };

/** The keys are the mutants' numbers, which start at 1. */
export type Switched = ReadonlyMap<number, Mutation & { readonly site: SwitchSite }>;

const MARK = /\/\*judge (\[[\d,]*\])\*\//;

/** Starts a line, and marks the code that follows as that of these mutants. */
function mark(numbers: readonly number[]): string {
  return `\n/*judge ${JSON.stringify(numbers)}*/`;
}

/** Only the original version holds the sites inside it, so nesting does not multiply the text. */
export function schemaOf(source: string, mutations: Switched): MutantSchema {
  const edited = new MagicString(source);
  const sites = groupBy([...mutations], ([, { site }]) => `${site.start} ${site.end}`);
  const sizeOf = ([[, { site }]]: [number, { site: SwitchSite }][]): number => site.end - site.start;
  for (const versions of [...sites.values()].toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    const { site } = versions[0][1];
    const { form } = site;
    const arms = versions.map(([number, mutation]) => {
      const [test, code] = [
        `__builtin_expect(judge_mutant == ${number}, 0)`,
        mutated(source, mutation, site),
      ];
      return (
        mark([number]) +
        (form === "statement" ? `if (${test}) { ${code} } else` : `${test} ? ${CONVERSION[form]}(${code}) :`)
      );
    });
    const original = mark(versions.map(([number]) => number));
    const [open, last, close] = form === "statement" ? ["{", "", "}"] : ["(", `${CONVERSION[form]}(`, "))"];
    edited
      .prependRight(site.start, open + arms.join("") + original + last)
      .appendLeft(site.end, close + mark([]));
  }
  const text = PRELUDE + edited.toString();
  let owners: number[] = [];
  const blame = text.split("\n").map((line) => {
    const marked = MARK.exec(line)?.[1];
    return (owners = marked ? (JSON.parse(marked) as number[]) : owners);
  });
  return { text, blame };
}
