/** A command's name always means the command, so no new problem gets one as its id. */
export const COMMAND_NAMES = [
  "run",
  "compare",
  "stress",
  "audit",
  "bundle",
  "grade",
  "worker",
  "new",
  "infer",
  "add",
  "cases",
  "statement",
  "import",
  "export",
  "listen",
  "list",
  "doctor",
  "clean",
  "help",
] as const;

export type CommandName = (typeof COMMAND_NAMES)[number];

export function isCommandName(word: string): boolean {
  return COMMAND_NAMES.some((name) => name === word);
}

/** The shortest start of a command line that judges this problem. */
export function wordsToJudge(id: string): string[] {
  return isCommandName(id) ? ["run", id] : [id];
}
