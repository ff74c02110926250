// What is said wherever a result hangs on an input that the statement may forbid.

/** The sentences under `unread`, and the way to be rid of them. */
export function describeUnread(unread: readonly string[]): string {
  return [
    "The statement also says this of the input, and the judge does not keep to it:",
    ...unread.map((sentence) => `- ${sentence.trim().replace(/\s+/g, " ")}`),
    "State each rule in input or in a validator, and delete its sentence from unread in problem.yaml.",
  ].join("\n");
}
