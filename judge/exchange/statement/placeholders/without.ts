// What reads a statement for its bounds must not take a placeholder for one, since that only repeats `input`.
import { placeholdersIn, type StatementText } from "../placeholders.ts";

/** For a moment, a bound's placeholder is its number among them, between two private characters. */
const MARK = String.raw`\ue000\d+\ue001`;
const BOUND = String.raw`(?:\$${MARK}\$|${MARK})`;
const SIGN = String.raw`(?:[≤≥≦≧]|[<>]=?|\\(?:[lg]eq?q?|[lg]eqslant|[lg]t)(?![a-z]))`;
/** A bound with arithmetic beside it has to stay, or the rest would be read as the bound. */
const [OPEN, CLOSED] = [
  String.raw`(?<=^|[$(\x60]|[,.:;] |[a-z]{2} |^[-*] )`,
  String.raw`(?= *(?:$|[$),.;\x60]|\\\))| [a-z]{2})`,
];
const WHOLE_BOUNDS = new RegExp(
  [
    `${OPEN}${BOUND} *${SIGN} *`,
    ` *${SIGN} *${BOUND}${CLOSED}`,
    `,? (?:each )?(?:from|between) ${BOUND} (?:to|and) ${BOUND}(?:,? inclusive)?${CLOSED}`,
  ].join("|"),
  "gm",
);

export interface Unfilled {
  /** Each line is in its place. */
  readonly text: string;
  readonly placeholders: readonly string[];
}

/** `1 ≤ N ≤ {{N.max}}` becomes `1 ≤ N`. A placeholder that cannot go with its sign becomes a name that nothing has. */
export function withoutPlaceholders(source: StatementText): Unfilled {
  const found = placeholdersIn(source);
  if (found.length === 0) return { text: source.text, placeholders: [] };
  let done = 0;
  const marked = found.map(({ start, end, name }, at) => {
    const before = source.text.slice(done, start);
    done = end;
    return before + (name.includes(".") ? `\ue000${at}\ue001` : "");
  });
  const text = (marked.join("") + source.text.slice(done))
    .replace(WHOLE_BOUNDS, "")
    .replace(new RegExp(MARK, "g"), (mark) => {
      const { name = "", setting } = found.at(Number(mark.slice(1, -1))) ?? {};
      const word = name.replace(/[^a-zA-Z]/g, "");
      return setting === "text" ? `$${word}$` : ` ${word}`;
    });
  return { text, placeholders: [...new Set(found.map(({ name }) => name))] };
}
