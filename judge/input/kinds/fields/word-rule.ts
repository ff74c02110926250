import type { Drawing } from "../../model/drawing.ts";
import type { NamedRange } from "../../model/outline.ts";
import type { Range } from "../../model/range.ts";
import type { Reader } from "../../model/reader.ts";
import type { Requirement } from "../../model/requirements.ts";
import type { Scope } from "../../model/scope.ts";
import type { Pattern } from "../../model/shapes.ts";

/** What `count` or `pattern` asks of a word or a grid's cells, beyond their characters and their number. */
export interface WordRule {
  /** The same rule, for fewer characters. */
  over(chars: string): WordRule;
  requirements(length: Range, name: string): Requirement[];
  namedRanges(name: string): NamedRange[];
  /** The possible length that is nearest to the wanted one, within these ends. */
  lengthNear(wanted: number, shortest: number, longest: number, scope: Scope): number;
  /** What is wrong with the text, in words that follow its name. `at` is the character to blame. */
  refusal(
    text: string,
    scope: Scope,
    observe?: Reader["observe"],
  ): { reason: string; at?: number } | undefined;
  /** Changes as few characters as it easily can. Without a drawing, it always changes the same ones. */
  fitted(text: string, scope: Scope, drawing?: Drawing, pattern?: Pattern): string | undefined;
  /** The numbers, by name, that say how many of something the text holds. */
  readonly counts?: (text: string) => [string, bigint][];
}
