// A small failing input for each hand-in.
import { UsageError } from "../../../core/errors.ts";
import type { Services } from "../../../grade/services.ts";
import type { StressOptions } from "../../stress/options.ts";
import type { Exercise } from "../exercise.ts";
import type { Marked } from "../mark.ts";
import type { StressedClass } from "./found.ts";

export const USUAL_HUNT_MS = 60_000;

export interface ClassStressOptions extends Pick<
  StressOptions,
  "allowance" | "seed" | "save" | "yes" | "stop"
> {
  readonly reveal: boolean;
}

/** Gives those that can be hunted. It is asked before anything is judged. */
export function checkStress(_services: Services, _exercises: readonly Exercise[]): Exercise[] {
  throw new UsageError("--stress is not built yet.");
}

export function stressClass(
  _services: Services,
  _exercise: Exercise,
  _marked: readonly Marked[],
  _options: ClassStressOptions,
): Promise<StressedClass> {
  throw new UsageError("--stress is not built yet.");
}
