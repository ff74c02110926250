// What is never closed runs to the end. Looking for its end again and again would take quadratic time.
const COMMENT_OR_TEXT =
  /\/\/(?:.*\\\n)*.*|\/\*[^]*?(?:\*\/|$)|R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"(?:\\[^]|[^"\\\n])*"?|(?<!\w)'(?:\\.|[^'\\\n]){1,16}'/g;

/** Blanks the comments and raw strings of code in the style of C. All else stays at its offset. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_TEXT, (found) =>
    /^["']/.test(found) ? found : found.replace(/[^\n]/g, " "),
  );
}
