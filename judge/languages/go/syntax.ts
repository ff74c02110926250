// What the judge reads in a Go source. It only chooses what the compiler is given.

// What is never closed runs to the end. Looking for its end again and again would take quadratic time.
const COMMENT_OR_TEXT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const NAME = String.raw`[\p{L}\p{N}_]+`;
const NAMES = new RegExp(NAME, "gu");
const PACKAGE = new RegExp(String.raw`^\s*package\s+(${NAME})`, "u");
/** A method counts as a declaration of its type too, since an interface may call it unseen. */
const DECLARATION = new RegExp(
  String.raw`^(?:func *(?:\([^()]{0,200}\) *)?${NAME}|(?:type|var|const) *(?:\([^]*?(?:^\)|(?![^]))|${NAME}(?:, *${NAME})*))`,
  "gmu",
);

export interface GoSource {
  readonly packageName: string | undefined;
  /** The line of its package clause. */
  readonly packageLine: number;
  readonly imports: readonly string[];
  /** The patterns of the files that it embeds. */
  readonly embeds: readonly string[];
  /** It is built only for some systems or tags. */
  readonly isConstrained: boolean;
  readonly definesMain: boolean;
  /** Its text with no comments or literals. */
  readonly code: string;
}

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

export function readSource(text: string): GoSource {
  const code = text.replace(COMMENT_OR_TEXT, blank);
  const clause = PACKAGE.exec(code);
  const header = text.slice(0, /\b(func|type|var|const)\b/.exec(code)?.index);
  const directives = text.match(/^[ \t]*\/\/go:embed[ \t].*/gm) ?? [];
  return {
    packageName: clause?.[1],
    packageLine: (clause?.[0] ?? "").split("\n").length,
    imports: (header.match(COMMENT_OR_TEXT) ?? []).filter((found) => /^["`]/.test(found)).map(unquoted),
    embeds: directives.flatMap((line) => wordsIn(line).slice(1)),
    isConstrained: /^\/\/(go:build| \+build) /m.test(text.slice(0, clause?.[0].length)),
    definesMain: /(^|[;}])[ \t]*func\s+main\s*\(/m.test(code),
    code,
  };
}

function unquoted(word: string): string {
  return word.replace(/^["`]|["`]$/g, "");
}

/** The words of a directive, or of a line of go.mod. */
export function wordsIn(line: string): string[] {
  return (line.match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? []).map(unquoted);
}

export function namesUsedIn({ code }: GoSource): string[] {
  return code.match(NAMES) ?? [];
}

/** The names that it gives its package, and a few more. */
export function namesDeclaredIn({ code }: GoSource): string[] {
  return (code.match(DECLARATION) ?? []).flatMap((found) => {
    const declared = found.replace(/^func *\( *\w+ +|^\w+/, "").replace(/=.*/g, "");
    return declared.match(NAMES) ?? [];
  });
}
