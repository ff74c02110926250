import { expect, test } from "vitest";
import { ARGUMENTS, CONSTRUCTS } from "../../tests/input-constructs.ts";
import { FORMATS } from "../../tests/input-formats.ts";
import { inputSchema } from "../input/schema.ts";
import { addKeys } from "./add-keys.ts";
import { inputText } from "./write-input.ts";
import { YamlFile } from "./yaml-file.ts";

const NOTHING = { comments: new Map(), unread: [], doubts: [] };
const dataOf = (text) => new YamlFile(text, "problem.yaml").data() as Record<string, unknown>;

test.for(Object.entries({ ...FORMATS, ...CONSTRUCTS, ...ARGUMENTS }))("%s reads back", ([, [yaml]]) => {
  const input = inputSchema.parse(dataOf(yaml.replace(/^\w.*\n/, "")));
  expect(inputSchema.parse(dataOf(inputText({ ...NOTHING, input })).input)).toEqual(input);
});

test("items are written as the manual writes them, each below its comment", () => {
  const head = { line: { N: "1..2e5", K: "1..min(N, 10)" } };
  const ask = { line: { kind: "1", y: "-5..5" } };
  const word = { string: { name: "S", length: "N", chars: "01" } };
  const rounds = { repeat: { times: "K", distinct: ["y"], of: [{ oneOf: [ask, [word, word]] }] } };
  const comments = new Map<object, string[]>([
    [head, ["N K", "1 ≤ N"]],
    [word, ["S"]],
  ]);
  expect(
    inputText({ input: [head, rounds], comments, unread: ["A route exists."], doubts: ["105 is 10^5."] }),
  ).toBe(`input:
  # Check: 105 is 10^5.
  # N K
  # 1 ≤ N
  - line: { N: 1..2e5, K: "1..min(N, 10)" }
  - repeat:
      times: K
      distinct: [y]
      of:
        - oneOf:
            - line: { kind: 1, y: -5..5 }
            # S
            - - string: { name: S, length: N, chars: "01" }
              # S
              - string: { name: S, length: N, chars: "01" }
unread:
  - A route exists.
`);
});

test.for(["\n", "\r", "\x85", "\u2028", "\u2029", "\x1b[2J", "\0", "\ufeff"])(
  "a page's %j stays text",
  (sign) => {
    const words = `a${sign}reference: evil.ts${sign}# b: "c"`;
    const item = { line: { N: "1..9" } };
    const text = inputText({
      input: [item],
      comments: new Map([[item, [words]]]),
      unread: [words],
      doubts: [words],
    });
    expect(dataOf(text)).toEqual({ input: [item], unread: [words] });
    expect(text).toMatch(/^[ -~\n]*$/);
  },
);

const KEYS = "input:\n  # N\n  - line: { N: 1..9 }\nunread:\n  - It is odd.\n# Why.\ntidy: false\n";

test.for([
  "",
  "# only a comment",
  "title: a # why\n\n# last\n",
  "\ufefftitle: a\r\nsamples:\r\n  - input: |\r\n      1",
  "samples:\n  - input: |+\n      1\n\n",
  "---\ntitle: a\n...\n",
  "  title: a\n  source: b\n",
  "input: # to do\ntitle: a\nunread:\n",
])("keys are added to %j, and all of it stays", (old) => {
  const edited = addKeys(old, KEYS);
  const read = (text) => dataOf(text.replace("\ufeff", "").replace(/\r?\n|$(?<!\n)/g, "\n"));
  expect(read(edited)).toEqual({ ...read(old), ...dataOf(KEYS) });
  const lines = old.split(/\r?\n/).filter(Boolean);
  expect(edited.split(/\r?\n/).filter((line) => lines.includes(line))).toEqual(lines);
  expect(/(?<!\r)\n/.test(edited)).toBe(!old.includes("\r"));
});

test.for(["{ title: a }", "unread: [Mine.]\n"])("%j is not edited", (old) => {
  expect(addKeys(old, KEYS)).toBeUndefined();
});
