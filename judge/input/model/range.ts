import type { Expression } from "./expression.ts";
import { printNumber } from "./integers.ts";
import type { Scope } from "./scope.ts";

/** Both ends count. */
export class Range {
  readonly low: Expression;
  readonly high: Expression;
  /** It is false where one value is meant. */
  readonly varies: boolean;

  constructor(low: Expression, high = low) {
    this.low = low;
    this.high = high;
    this.varies = low !== high;
  }

  constantEnds(): [bigint, bigint] | undefined {
    return this.low.names.length + this.high.names.length === 0 ? this.ends(new Map()) : undefined;
  }

  ends(scope: Scope): [bigint, bigint] {
    return [this.low.evaluate(scope), this.high.evaluate(scope)];
  }

  contains(value: bigint, scope: Scope): boolean {
    return value >= this.low.evaluate(scope) && value <= this.high.evaluate(scope);
  }

  /** It is shown as it was written, with its values where they depend on the input. */
  show(scope: Scope, decimals = 0): string {
    const ends = this.varies ? [this.low, this.high] : [this.low];
    const written = ends.map((end) => end.text).join("..");
    if (this.constantEnds()) return written;
    return `${written} (${ends.map((end) => printNumber(end.evaluate(scope), decimals)).join("..")})`;
  }
}
