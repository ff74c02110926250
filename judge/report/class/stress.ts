import type { Markup } from "../../core/markup.ts";
import type { ClassResult } from "../../workflows/class/results.ts";
import type { ClassCounterexample } from "../../workflows/class/stress/found.ts";
import type { Look } from "../text.ts";

/** There are none without --stress. Otherwise they start with an empty line. */
export function stressLines(_result: ClassResult, _look: Look): string[] {
  return [];
}

/** They end with an empty line. */
export function stressFeedback(_counterexample: ClassCounterexample): string[] {
  return [];
}

export function stressSection(_result: ClassResult): Markup | undefined {
  return undefined;
}

/** It stands beside the student's source. */
export function counterexampleMarkup(_counterexample: ClassCounterexample): Markup | undefined {
  return undefined;
}
