// What can be told from the text of a C# source.

// What is never closed runs to the end, so that no end is looked for twice.
const NOT_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|^[ \t]*#.*|("{3,})[^]*?(?:\1|$(?![^]))|@\$?"(?:""|[^"])*"?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/gm;
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const TYPE = String.raw`\b(?:class|struct|interface|enum|record(?:\s+(?:class|struct))?)\s+(?!where\b)(${NAME})`;
const MAIN = /\bstatic\s+(?:[\w.<>]+\s+){1,4}Main\s*\(/;
const DIRECTIVE =
  /\s*(?:(?:global\s+)?using\s+(?:(?:unsafe\s+)?[^\s=;]+\s*=[^;]*|[^;=(]+);|extern\s+alias\b[^;]*;|\[\s*(?:assembly|module)\s*:[^\]]*\])/y;
const DECLARATION =
  /^\s*(?:$|\[|(?:(?:static|unsafe|readonly|ref)\s+)*(?:namespace|class|struct|interface|enum|record|delegate|public|internal|file|abstract|sealed|partial)\s)/;

/** The text at its own length, with spaces for its comments, literals and directives. */
function codeOf(source: string): string {
  return source.replace(NOT_CODE, (found) => found.replace(/[^\n]/g, " "));
}

/** Statements must come before every declaration, so the first thing after the usings decides. */
function hasTopLevelStatements(code: string): boolean {
  let start = 0;
  for (DIRECTIVE.lastIndex = 0; DIRECTIVE.test(code);) start = DIRECTIVE.lastIndex;
  return !DECLARATION.test(code.slice(start));
}

export function isProgram(source: string): boolean {
  const code = codeOf(source);
  return MAIN.test(code) || hasTopLevelStatements(code);
}

/** The full name of the type that has `Main`. Undefined where the program starts at top-level statements. */
export function mainClassOf(source: string): string | undefined {
  const code = codeOf(source);
  if (hasTopLevelStatements(code)) return undefined;
  const tokens = new RegExp(String.raw`[{};]|\bnamespace\s+([\p{L}\p{N}_.]+)|${TYPE}|${MAIN.source}`, "gu");
  const around: (string | undefined)[] = [];
  let [opening, isNamespace]: [string | undefined, boolean] = [undefined, false];
  for (const [token, namespace, type] of code.matchAll(tokens)) {
    if (namespace ?? type) {
      [opening, isNamespace] = [opening ?? namespace ?? type, namespace !== undefined];
      continue;
    }
    if (token.length > 1) return around.filter(Boolean).join(".");
    if (token === "}") around.pop();
    // A namespace that ends in a semicolon holds the rest of the file.
    else if (token === "{" || isNamespace) around.push(opening);
    [opening, isNamespace] = [undefined, false];
  }
  return undefined;
}

const DECLARED = new RegExp(String.raw`${TYPE}|\b(${NAME})\s*(?:<[^<>()]*>\s*)?\(\s*this\s+\w`, "gu");

/** Its types and its extension methods. */
export function declaredIn(source: string): string[] {
  return Array.from(codeOf(source).matchAll(DECLARED), ([, type, method]) => type ?? method);
}

const SETS_UTF8 = /\b(OutputEncoding\s*=\s*)(?:(?:System\.)?Text\.)?(?:UTF8)?Encoding\.UTF8(?=\s*;)/g;

/** After `Console.OutputEncoding = Encoding.UTF8`, Mono prints a byte order mark. No other runtime of C# does. */
export function withoutConsoleMark(source: string): string {
  return [...codeOf(source).matchAll(SETS_UTF8)].reduceRight((text, { 0: found, 1: target, index }) => {
    const [before, after] = [text.slice(0, index + target.length), text.slice(index + found.length)];
    return `${before}new global::System.Text.UTF8Encoding(false)${after}`;
  }, source);
}
