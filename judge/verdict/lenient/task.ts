import type { Given, Piece } from "./pieces.ts";

/** What an output is held against. */
export interface Task {
  readonly answer: readonly Piece[];
  /** The input is read only where it is needed. */
  readonly given: () => Given;
  readonly ignoreCase: boolean;
  readonly isSameNumber: (expected: string, actual: string, line: number) => boolean;
  /** No output with more pieces than this is only the answer with prompts and labels. */
  readonly mostPieces: number;
}

export interface Mismatch {
  readonly message: string;
  readonly expectedLine: number;
  readonly actualLine: number;
}
