import { formatCount } from "../core/units.ts";
import { warn, type Services } from "../grade/services.ts";
import type { Problem } from "../problem/problem.ts";
import { keepFailingInput, type OracleFailure } from "./reference.ts";

/** The drawn inputs on which the oracle fails, in a problem with `unread`. They have no answer, and are likely forbidden. */
export class PassedOver {
  count = 0;
  /** It is the failure on the smallest of them. */
  failure: OracleFailure | undefined;

  /** An input that only a lane has tried comes with no failure. */
  add(failure?: OracleFailure): void {
    this.count++;
    if (failure && failure.input.size < (this.failure?.input.size ?? Infinity)) this.failure = failure;
  }

  /** `what` is the word for one of them. */
  warn(services: Services, problem: Problem, what: string): void {
    if (!this.failure) return;
    keepFailingInput(services, problem, this.failure.input);
    warn(services, `The judge passed over ${formatCount(this.count, what)}.\n${this.failure.message}`);
  }
}
