import type { Markup } from "../../core/markup.ts";
import type { ClassResult, Exhibits } from "../../workflows/class/results.ts";
import type { Look } from "../text.ts";

/** There are none without --similar. Otherwise they start with an empty line. */
export function similarLines(_result: ClassResult, _look: Look): string[] {
  return [];
}

export function similarSection(_result: ClassResult, _exhibits: Exhibits): Markup | undefined {
  return undefined;
}
