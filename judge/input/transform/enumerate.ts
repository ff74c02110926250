import type { Description, Value } from "../model/description.ts";
import { ExpressionError } from "../model/expression.ts";
import { Listing, TooMany } from "../model/listing.ts";
import { validInput, type ValidInput } from "../parse.ts";

/**
 * It lists every valid input, if there are at most `most`. It also gives up where the inputs are very long, where
 * they lie among tens of thousands of dead ends, and where a bound cannot be worked out.
 */
export function wholeDomain(description: Description, most: number): ValidInput[] | undefined {
  const inputs = new Map<string, ValidInput>();
  const listing = new Listing(most);
  try {
    // Counting comes first, since it is far cheaper than reading each one back.
    const values: Value[] = listing.choices(listing.items(description));
    for (const value of values) {
      const input = validInput(description, value);
      if (input && inputs.set(input.text, input).size > most) return undefined;
    }
  } catch (error) {
    if (error instanceof TooMany || error instanceof ExpressionError) return undefined;
    throw error;
  }
  return [...inputs.values()];
}
