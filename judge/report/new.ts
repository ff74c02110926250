import type { NewResult } from "../workflows/new.ts";
import { inline, type Look } from "./text.ts";

export function renderNew({ problem, files }: NewResult, look: Look): string[] {
  return [
    `${look.chalk.green("Made")} ${problem}, as an example to write over:`,
    ...files.map((file) => `  ${inline(look.path(file))}`),
    `Judge it with: ${inline(look.command(["run", problem]))}`,
  ];
}
