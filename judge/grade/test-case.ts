import type { Content } from "../core/content.ts";
import type { Place } from "../core/errors.ts";

export interface TestCase {
  /** Such as sample/1, cases/corner or generated/small-3. */
  readonly name: string;
  readonly input: Content;
  /** Where the input starts, or the group that made it. */
  readonly place: Place;
  readonly answer?: Content;
  /** Where the answer is stored. An answer without one is the reference's. */
  readonly answerPlace?: Place;
  /** For an answer that is not stored, the name of the program that gave it. */
  readonly answeredBy?: string;
  /** The names of the subtasks that it belongs to. */
  readonly subtasks?: readonly string[];
}
