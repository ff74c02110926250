// Tells the language of code that has no file's name.
import { languageOf, type Language } from "../../../program/language.ts";
import { PYTHON_ENDING } from "./cell.ts";
import { bareOf } from "./statements.ts";

/** Notebooks are Python's, so it is the one language that this folder knows. */
const PYTHON =
  /\b(?:print|input) *\(|^[ \t]*(?:print +["\w]|def +\w+ *\(|class +\w+.*:|(?:for|while|if)\b.*:[ \t]*$|import +[\w., ]+$|from +[\w.]+ +import\b)|\bsys\.std/m;

/** Gives the ending of the language that a kernel, a class or a fence calls so, as in "python3" and "C++17". */
export function endingCalled(called: string, languages: readonly Language[]): string | undefined {
  const word = called.toLowerCase().replace(/^\.|^i(?=python)|(?<=^go)lang$|[\d. ]+$/g, "");
  const named = languages.find(({ id, name, family }) => [id, name.toLowerCase(), family].includes(word));
  return (named ?? languageOf(`a.${word}`, languages))?.extensions[0];
}

/** An editor's menu of languages is often left as it was, so `said` counts only where the code does not belie it. */
export function endingOf(code: string, languages: readonly Language[], said?: string): string | undefined {
  // Python's comments may say anything, but for C's own word.
  const bare = bareOf(code.replace(/(^|[ \t])#(?![ \t]*include\b).*/gm, "$1"), "");
  const telltales = languages
    .flatMap(({ extensions: [ending], conventions }) =>
      conventions?.telltale ? { ...conventions.telltale, ending } : [],
    )
    .toSorted((a, b) => a.rank - b.rank);
  const found = telltales.filter(({ sign }) => sign.test(bare)).map(({ ending }) => ending);
  // Other languages print and import too, but hardly without a brace or a semicolon.
  if (PYTHON.test(bareOf(code, PYTHON_ENDING)))
    found.splice(/[;{}]/.test(bare) ? found.length : 0, 0, PYTHON_ENDING);
  if (said === undefined) return found.at(0);
  const own = telltales.find(({ ending }) => ending === said);
  const isBelied = (own !== undefined || said === PYTHON_ENDING) && found.at(0) !== own?.includes;
  return isBelied ? (found.at(0) ?? said) : said;
}
