/** How far a workflow has come. Each event replaces the one before. */
export interface Progress {
  /** What is going on, such as "Judging knight". */
  readonly activity: string;
  readonly done?: number;
  readonly total?: number;
  readonly detail?: string;
}

/** Everything that a workflow tells its caller before it returns. */
export type JudgeEvent =
  | ({ readonly kind: "progress" } & Progress)
  /** A warning is about the user's files; a notice is about the machine. */
  | { readonly kind: "warning" | "notice"; readonly message: string };
