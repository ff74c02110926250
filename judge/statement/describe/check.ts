// The cases have the last word: a fact that one of them breaks was misread, and is dropped.
import { ValueError } from "../../core/schema.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import type { Description } from "../../input/model/description.ts";
import type { Fact } from "../phrases/fact.ts";

export interface Written {
  readonly items: readonly WrittenItem[];
}

/** These say what the items mean, and whether a case keeps to that. */
export interface Validator<C> {
  describe(items: readonly WrittenItem[]): Description;
  allows(description: Description, known: C): boolean;
}

/** It keeps as many of the facts as it can, the first ones first. The cases come smallest first. */
export function checked<W extends Written, C>(
  facts: readonly Fact[],
  write: (facts: readonly Fact[]) => W,
  cases: readonly C[],
  validator: Validator<C>,
): (W & { broken: ReadonlyMap<Fact, C> }) | undefined {
  const broken = new Map<Fact, C>();
  const witnesses = cases.slice(0, 1);
  let breaker: C | undefined;
  const attempt = (tried: readonly Fact[]): { written: W; description: Description } | undefined => {
    const written = write(tried);
    breaker = undefined;
    try {
      const description = validator.describe(written.items);
      breaker = witnesses.find((each) => !validator.allows(description, each));
      return breaker ? undefined : { written, description };
    } catch (error) {
      if (error instanceof ValueError) return undefined;
      throw error;
    }
  };
  const keep = (kept: readonly Fact[], more: readonly Fact[]): readonly Fact[] => {
    if (attempt([...kept, ...more])) return [...kept, ...more];
    const half = more.length >> 1;
    if (more.length === 1 && breaker) broken.set(more[0], breaker);
    return half === 0 ? kept : keep(keep(kept, more.slice(0, half)), more.slice(half));
  };
  for (let kept = facts; ;) {
    kept = keep([], kept);
    const result = attempt(kept);
    const refused =
      result &&
      cases.find((each) => !witnesses.includes(each) && !validator.allows(result.description, each));
    if (!refused) return result && { ...result.written, broken };
    witnesses.push(refused);
  }
}
