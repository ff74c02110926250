// What a hunt adds to a class's result. It imports nothing of the marking, which refers to it.
import type { Verdict } from "../../../core/verdict.ts";
import type { ShownCase } from "../shown-case.ts";

export interface ClassCounterexample {
  /** Each of these three holds its first 64 KiB. */
  readonly input: string;
  readonly expected: string;
  readonly actual: string;
  /** It is the absolute path of the whole input, where `input` is only its start. */
  readonly inputFile?: string;
  /** In a function problem, this is the input as a call. */
  readonly call?: string;
  readonly verdict: Verdict;
  readonly message: string;
  /** It is set where --save stored this very input. The path is relative to the workspace. */
  readonly savedAs: string | null;
  /** It is false where shrinking was cut short, so that a smaller input may fail too. */
  readonly shrunk: boolean;
  /** It is why the student does not see the input: it would give a secret case away, or the statement may forbid it. */
  readonly withheld: "secret" | "unread" | null;
  /** It is what the feedback shows, and is empty where the input is withheld. */
  readonly shown: ShownCase;
}

export interface HuntedHandIn {
  readonly student: string;
  /** `unfinished` is a hunt that found nothing, and that failed or was too short to mean anything. */
  readonly finding: "fails" | "nothing" | "unfinished";
  /** Why the hunt is unfinished. */
  readonly reason?: string;
  readonly tried: number;
  /** Whether an input of the largest size was tried. */
  readonly reachedBounds: boolean;
}

/** Students who fail on one input, with one verdict and one output. */
export interface FailureGroup {
  readonly students: readonly string[];
  readonly input: string;
  readonly verdict: Verdict;
}

export interface OfferedCase {
  readonly input: string;
  /** It is the absolute path of the whole input, in the cache. */
  readonly inputFile: string;
  /** Real runs showed that these students, who have full marks, fail it. */
  readonly catches: readonly string[];
  readonly savedAs: string | null;
}

export interface ClassStress {
  readonly seed: number;
  readonly huntMs: number;
  readonly interrupted: boolean;
  readonly unread: readonly string[];
  /** It has each student whose program was built. */
  readonly hunts: readonly HuntedHandIn[];
  /** These students have full marks, and a counterexample. */
  readonly wrongFullMarks: readonly string[];
  /** The largest comes first. */
  readonly groups: readonly FailureGroup[];
  /** These are the new cases that catch all of `wrongFullMarks`. */
  readonly offer: readonly OfferedCase[];
  /** It is false where there was no time to rule out that fewer of the inputs that were found would do. */
  readonly isFewest: boolean;
  /** Added to the same command, these words save the offer. There are none where nothing is left to save. */
  readonly saveWith: readonly string[];
}

export interface StressedClass {
  /** The keys are students. */
  readonly counterexamples: ReadonlyMap<string, ClassCounterexample>;
  readonly summary: ClassStress;
}
