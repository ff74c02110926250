// LeetCode writes code where other statements have formulas. This rewrites it, so that the same stages can read it.
import { isNode } from "../../core/signature.ts";
import { hasRows, lengthName, widthName, type Argument } from "./arguments.ts";
import { IDIOMS, UNMARKED } from "./english.ts";

const CODE = /`([^`]+)`/g;
const QUOTED = /^(?:'[^']*'|"[^"]*")$/;
/** This is a name with its subscripts, as in `grid[i][j].length` or `u_{i}`. */
const PATH =
  /(?<![\w.'"\\])([A-Za-z]\w*?)(_\{[^{}]*\}|_[ijk])?((?:\[[^[\]]*\])*)(\.length|\.val(?:ue)?)?(?![\w'"]|\.\w)/g;

/** It mends the slips that pages often have. */
export function tidied(text: string): string {
  return text
    .replace(/[\u200b-\u200d\ufeff]/g, "")
    .replace(/[_^]\{\s*\}/g, "")
    .replace(/_\{(\w), *\}/g, "_{$1},")
    .replace(/\.size\(\)|\.length\(\)|\.size\b/g, ".length")
    .replace(/(?<=\d) ?x ?(?=10\^)/g, " * ")
    .replace(/\bfloor(?=\()/g, "")
    .replace(/\blen\((\w+(?:\[\w\])?)\)/g, "$1.length")
    .replace(/\.(`)$/, "$1.")
    .replace(/\.length(\[\w\])/g, "$1.length")
    .replace(/(?<=[\w\]}]`)(?=is |are )/g, " ");
}

/** It marks as code what a page would have. */
export function withCode(text: string, names: readonly string[]): string {
  return text
    .replace(UNMARKED.size, "`$&`")
    .replace(UNMARKED.name, (word) => (names.includes(word) ? `\`${word}\`` : word));
}

export function asRead(text: string): string {
  return text
    .replace(CODE, "$1")
    .replace(/(?<!\\)\$/g, "")
    .replace(/([_^])\{(\w+)\}(?!\w)/g, "$1$2");
}

/** It gives what a path is called in the layout, where that is something else. */
function renamed(
  all: readonly Argument[],
  [name, subscript = "", brackets = "", member]: readonly (string | undefined)[],
  isAlone: boolean,
): string | undefined {
  const indexes = Array.from(brackets.matchAll(/\[([^\]]*)\]/g), ([, index]) => index.trim());
  const own = all.find((each) => each.name === name && subscript === "");
  if (member?.startsWith(".val")) {
    const nodes = all.filter((each) => isNode(each.type) && (own ?? each) === each);
    return nodes.map((each) => `${each.name}_{i}`).join(", ") || undefined;
  }
  const measured = (term: string): string => (member ? `len(${term})` : term);
  if (!own) {
    const index = /[a-z]/.exec(subscript)?.[0];
    const called = all.flatMap(({ columns }) => columns).filter(({ written }) => written === name);
    const nearest = called.filter((column) => column.index === index);
    const columns = indexes.length > 0 ? [] : nearest.length > 0 ? nearest : called;
    return columns.map((column) => measured(column.name + (subscript || "_{i}"))).join(", ") || undefined;
  }
  if (member && indexes.length === 0) return own.shape === "value" ? undefined : lengthName(own);
  if (member && indexes.length === 1)
    return hasRows(own) && /^[a-z0]$/.test(indexes[0]) ? widthName(own) : undefined;
  if (own.shape !== "tuples") return undefined;
  const [row = "i", place] = indexes;
  const terms = own.columns.map((column) => measured(`${column.name}_{${row}}`));
  if (place !== undefined) return /^[a-z]$/.test(place) ? terms.join(", ") : terms[Number(place)];
  return isAlone || indexes.length > 0 ? `(${terms.join(", ")})` : undefined;
}

/** It gives a sentence with its formulas between dollar signs, and with the names of the layout. */
export function rewritten(sentence: string, all: readonly Argument[]): string {
  const inCode = (code: string): string =>
    code.replace(PATH, (whole, ...parts: string[]) => renamed(all, parts, true) ?? whole);
  // In words, "edges" or "start" may be no name at all.
  const inWords = (words: string): string =>
    words.replace(PATH, (whole, ...parts: string[]) => {
      const name = parts.slice(1, 4).some(Boolean) && renamed(all, parts, false);
      return name ? `$${name}$` : whole;
    });
  const plain = IDIOMS.reduce(
    (text, [idiom, meaning]) => text.replace(idiom, (...found) => meaning(found, all) ?? found[0]),
    sentence,
  );
  return plain
    .split(/(`[^`]+`|\$[^$]+\$)/)
    .map((piece, at) => {
      const code = piece.slice(1, -1);
      if (at % 2 === 0) return inWords(piece);
      return QUOTED.test(code.trim()) || !/\w/.test(code) ? piece : `$${inCode(code)}$`;
    })
    .join("");
}
