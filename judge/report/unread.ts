import { describeUnread } from "../core/unread.ts";
import { inline, paragraph, stack, type Look } from "./text.ts";

/** `doubt` names the inputs that may be forbidden. It gives nothing where nothing is unread. */
export function renderUnread(doubt: string, unread: readonly string[], look: Look): string[] {
  if (unread.length === 0) return [];
  return stack(
    "",
    paragraph(doubt, look).map((line) => look.chalk.yellow.bold(line)),
    paragraph(describeUnread(unread), look, "  "),
  );
}

export function renderUnconfirmed(command: string, look: Look): string[] {
  return [
    `${look.chalk.yellow.bold("Nothing was saved.")} If the statement allows what is shown, save it with:`,
    inline(`  ${command}`),
  ];
}
