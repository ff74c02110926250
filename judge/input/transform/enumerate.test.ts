import { expect, test } from "vitest";
import { described, FORMATS } from "../../../tests/input-formats.ts";
import { InvalidInput } from "../model/reader.ts";
import { checkInput } from "../parse.ts";
import { wholeDomain } from "./enumerate.ts";

/** It tries each token after each text that the parser refuses only for ending too soon. */
function bruteForce(description, tokens, start = "") {
  const verdict = (text) => {
    try {
      return checkInput(description, Buffer.from(text)) ? "open" : "valid";
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      return error.message.startsWith("found the end of the input") ? "open" : "wrong";
    }
  };
  const longer = tokens.flatMap((token) => [`${start}${token} `, `${start}${token}\n`]);
  return longer.flatMap((text) => {
    const found = verdict(text);
    return found === "wrong"
      ? []
      : [...(found === "valid" ? [text] : []), ...bruteForce(description, tokens, text)];
  });
}

const [DIGITS, N] = ["-1 0 1 2 3 4", "- line: { n: 1..3 }\n"];

test.for([
  ["- line: { a: -1..3, b: { range: a..2, not: 1 } }", DIGITS],
  ["- line: { x: { range: 0..0.2, decimals: 1 }, op: [a, b, a] }", "0.0 0.1 0.2 0.3 a b"],
  [`${N}- list: { length: n, each: 0..2 }`, DIGITS],
  [`${N}- list: { length: n, each: 0..3, sorted: descending }`, DIGITS],
  [`${N}- list: { length: n, each: 0..3, sorted: true, distinct: true }`, DIGITS],
  [`${N}- permutation: { length: n }`, DIGITS],
  ["- list: { length: 1..2, each: { chars: ab, length: 1..2 }, distinct: true }", "a b aa ab ba bb aaa"],
  ["- string: { name: s, length: 1..2, chars: aab }\n- line: { k: 1..len(s) }", "a b aa ab ba bb 1 2 3"],
  [`${N}- grid: { rows: n, columns: 2, cells: ".#", once: A }`, "1 2 3 .. .# #. ## A. .A A# #A AA"],
  [`${N}- tree: { nodes: n+1, parents: true }`, DIGITS],
  ["- line: { n: 2..3 }\n- tree: { nodes: n, from: 0, weight: 1..2 }", DIGITS],
  [
    "- line: { m: 0..3 }\n- graph: { nodes: 3, edges: m, simple: true, directed: true, acyclic: true }",
    DIGITS,
  ],
  ["- line: { n: 1..2, m: 0..2 }\n- graph: { nodes: n, edges: m, connected: true }", DIGITS],
  [`${N}- repeat: { times: n, sum: { k: 4 }, of: [{ line: { k: 1..3 } }, { line: { j: 1..k } }] }`, DIGITS],
  [
    "- repeat: { times: 1..2, of: [{ oneOf: [{ line: { a: 1..2, b: 0..a } }, { line: { a: 2..3, b: 2 } }] }] }",
    DIGITS,
  ],
])("the whole domain of %j is what brute force finds", ([yaml, tokens]) => {
  const description = described(yaml);
  const expected = bruteForce(description, tokens.split(" ")).toSorted();
  expect(
    wholeDomain(description, expected.length)
      ?.map(({ text }) => text)
      .toSorted(),
  ).toEqual(expected);
  expect(wholeDomain(description, expected.length - 1)).toBeUndefined();
});

test.for([
  ["- line: { n: 1..5000 }", 5000],
  ["- line: { n: 1..6 }\n- permutation: { length: n }", 873],
  ["- tree: { nodes: 4 }", 768],
  ["- string: { length: 1..1000, chars: a }", 1000],
  ["- line: { a: 1..3, b: 5..a }", 0],
])("%j has %i inputs", ([yaml, count]) => expect(wholeDomain(described(yaml), 5000)).toHaveLength(count));

test.for([
  ...Object.values(FORMATS).map(([yaml]) => yaml),
  "- list: { length: 1e12, each: 0..1 }",
  "- permutation: { length: 1e5 }",
  "- graph: { nodes: 1e9, edges: 1 }",
  "- line: { a: 1..1e18, b: 1e17..a }",
])("%j has too many inputs to list", (yaml) => expect(wholeDomain(described(yaml), 2000)).toBeUndefined());
