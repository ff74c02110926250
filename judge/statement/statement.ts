/**
 * A text is a paragraph, an entry of a list or a row of a table, on one line. Its formulas are LaTeX between dollar
 * signs, and its code is between backticks. It has no other markup, and no escapes but `\$`.
 * A block keeps its lines. It is LaTeX with no dollar signs, such as `A_1 A_2 \ldots A_N`.
 */
export interface Passage {
  readonly kind: "text" | "block";
  readonly text: string;
}

export interface Sample {
  readonly input: string;
  readonly output: string;
}

/** A statement, cut into its sections. What it says of scoring is in none of them. */
export interface Statement {
  readonly title?: string;
  readonly limits: { readonly timeMs?: number; readonly memoryMiB?: number };
  readonly tolerance?: number;
  /** The statement names only this kind of error. Without it, either kind may be within the tolerance. */
  readonly toleranceIsOnly?: "absolute" | "relative";
  readonly signature?: string;
  readonly isInteractive: boolean;
  /** This is the story, and the task. */
  readonly legend: readonly Passage[];
  readonly input: readonly Passage[];
  readonly constraints: readonly Passage[];
  /** Each is a row or an entry that bounds one subtask. */
  readonly subtasks?: readonly Passage[];
  readonly output: readonly Passage[];
  readonly samples: readonly Sample[];
  /** This is statement.md. */
  readonly markdown: string;
  /** Each is a sentence that says how something ambiguous was read, such as a flattened exponent. */
  readonly doubts: readonly string[];
}
