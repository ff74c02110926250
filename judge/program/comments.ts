// What is never closed runs to the end. Looking for its end again and again would take quadratic time.
const COMMENT_OR_TEXT =
  /\/\/(?:.*\\\n)*.*|\/\*[^]*?(?:\*\/|$)|R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"(?:\\[^]|[^"\\\n])*"?|(?<!\w)'(?:\\.|[^'\\\n]){1,16}'/g;

/** Code in the style of C, of the same length, with comments and raw strings as spaces. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_TEXT, (found) =>
    /^["']/.test(found) ? found : found.replace(/[^\n]/g, " "),
  );
}
