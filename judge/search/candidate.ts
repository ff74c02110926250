import type { Recipe } from "../input/choose/recipe/recipe.ts";
import type { Value } from "../input/model/description.ts";

/** An input that a search thinks worth a try. */
export interface Candidate {
  readonly text: string;
  /** Where it comes from, in words fit for a file's name. */
  readonly why: string;
  /** A generator's input has no value, so it cannot be edited. */
  readonly value?: Value;
  /** With a recipe, it can be made again at another size. */
  readonly recipe?: Recipe;
}
