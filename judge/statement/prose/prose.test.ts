import { describe, expect, test } from "vitest";
import { show } from "../formula/arithmetic.ts";
import { sentencesOf } from "../formula/sentence.ts";
import { inferInput } from "../infer.ts";
import type { Layout, Slot } from "../layout/layout.ts";
import { readStatement } from "../read-statement.ts";
import { readingsFromProse } from "./index.ts";

function slotText(slot: Slot): string {
  if (slot.kind === "literal") return `'${slot.text}'`;
  if (slot.kind === "value") return slot.only ? `${slot.name}=${slot.only}` : slot.name;
  if (slot.kind === "text") return `${slot.name}…`;
  return slot.kind === "list"
    ? `${slot.name}[${slot.length ? show(slot.length) : ""}]`
    : `${slot.name}<${show(slot.length)}>`;
}

function layoutText(layout: Layout): string {
  return layout
    .map((part) => {
      if (part.kind === "line") return part.slots.map(slotText).join(" ");
      if (part.kind === "oneOf") return `(${part.forms.map(layoutText).join(" | ")})`;
      return `${part.times ? show(part.times) : "*"}{${layoutText(part.of)}}`;
    })
    .join(" / ");
}

const caseText = (lines: string) => `${lines.replaceAll("/", "\n")}\n`;

/** Paragraphs are parted by ¶, and the lines of a case by a slash. */
function read(words: string, ...cases: string[]) {
  return readingsFromProse(
    words.split("¶").flatMap((text) => sentencesOf(text)),
    cases.map(caseText),
  );
}

function infer(words: string, lines: string, more = "") {
  const statement = readStatement(
    `# Task\n\n## Input\n\n${words.replaceAll("¶", "\n\n")}\n\n${more}`,
    "task.md",
  );
  const bytes = Buffer.from(caseText(lines));
  return inferInput({ statement, cases: [{ name: "1", bytes, size: bytes.length }], casesAre: "samples" });
}

test.each([
  ["The line contains a digit between $1$ and $9$.", "3"],
  ["The line contains two integers $K_1, K_2$ ($1 ≤ K_i ≤ 9$), the different counts to consider.", "3 4"],
])("%j gives no rule, and is unread", (words, lines) => {
  const { input, unread } = infer(words, lines);
  expect(unread).toHaveLength(1);
  expect(JSON.stringify(input)).not.toMatch(/require|not|distinct/);
});

describe("the words give the layout", () => {
  test.each([
    [
      "The first line contains two integers $n$ and $k$. The second line contains $n$ integers $a_1, \\ldots, a_n$.",
      "2 9/4 5",
      "n k / a[n]",
    ],
    [
      "The first line has an integer $m$. Each of the next $m$ lines has two integers $u_i, v_i$. The last line has $s$ ($s \\le 9$).",
      "2/1 2/3 4/7",
      "m / m{u v} / s",
    ],
    [
      "Input starts with an integer $n$. $n$ lines follow. The $i$-th of them contains $i$ integers.",
      "2/1/2 3",
      "n / n{values[i]}",
    ],
    [
      "The first line has two integers: $b$, the number of barns, and $g$, the number of goats.",
      "3 2",
      "b g",
    ],
    [
      "The first line gives the number of rows $r$ and columns $c$. Then follow $r$ lines of $c$ characters.",
      "2 3/..#/#..",
      "r c / r{word<c>}",
    ],
    ["The only line has an integer $k$, followed by $k$ integers.", "2 4 5", "k values[k]"],
    ["The first line has an integer $k$. Then follow $k$ integers.", "2/4/5", "k / k{values}"],
    [
      "The first line has an integer $n$, the length of the string $s$. The next line has the string $s$.",
      "3/abc",
      "n / s<n>",
    ],
    ["The only line contains a string $s$.", "two words", "s…"],
    ["The first two lines contain the strings $s$ and $t$.", "ab/cde", "s / t"],
    [
      "The input consists of:¶One line with an integer $n$.¶$n$ shelves, each described by:¶One line with an integer $k$.¶$k$ lines, each with an integer $w$.",
      "2/2/4/5/1/7",
      "n / n{k / k{w}}",
    ],
    [
      "Each test has multiple test cases. The first line has the number of test cases $t$. The first line of each test case has an integer $n$. The second line has $n$ integers $a_i$.",
      "1/2/4 5",
      "t / t{n / a[n]}",
    ],
    [
      "The first line has $t$, the number of test cases. Each of the next $t$ lines has an integer $x$.",
      "1/5",
      "t / t{x}",
    ],
    [
      "The first line has $t$, the number of test cases. Each test case has this form:¶$n$¶$a_1$ $\\ldots$ $a_n$",
      "2/1/5/2/6 7",
      "t / t{n / a[n]}",
    ],
    [
      "The first line has $t$, the number of test cases. An empty line precedes each test case. The first line of each test case has an integer $x$.",
      "2//5//6",
      "t / t{ / x}",
    ],
    [
      "The input has several datasets. Each dataset is a line with two integers $a$ and $b$. The input ends with two zeros.",
      "1 2/3 4/0 0",
      "*{a b} / '0' '0'",
    ],
    ["Each line has an integer $x$, until the end of the file.", "1/2/3", "*{x}"],
    [
      "The first line has an integer $q$. Each of the next $q$ lines is one of these:¶`+ x`: add $x$.¶`?`: print the sum.",
      "2/+ 4/?",
      "q / q{('+' x | '?')}",
    ],
    [
      "The first line has an integer $q$. Each of the next $q$ lines starts with an integer $t$. If $t = 1$, an integer $x$ follows. If $t = 2$, two integers $l$ and $r$ follow.",
      "2/1 4/2 5 6",
      "q / q{(t=1 x | t=2 l r)}",
    ],
    [
      "1行目に整数 $N$ が与えられる。続く $N$ 行の $i$ 行目には、2 つの整数 $a_i, b_i$ が与えられる。",
      "2/1 2/3 4",
      "N / N{a b}",
    ],
    [
      "1行目に高さ $H$ と幅 $W$ が与えられる。続く $H$ 行には長さ $W$ の文字列が与えられる。",
      "2 3/..#/#..",
      "H W / H{word<W>}",
    ],
  ])("%s", (words, lines, layout) => {
    const [first] = read(words, lines);
    expect([layoutText(first.layout), first.assumed]).toEqual([layout, []]);
  });
});

describe("what the words leave open is said to be assumed", () => {
  test.each([
    [
      "The first line has two integers $n$ and $m$. Then follows one line for each road, with two integers.",
      "3 2/1 2/2 3",
      "n m / m{value value2}",
      /taken to be m/,
    ],
    [
      "The first line has an integer $n$. The second line describes the herd.",
      "3/4 5 6",
      "n / values[n]",
      /read from the cases/,
    ],
    ["The only line has two integers ($1 \\le b \\le a \\le 9$).", "3 3", "b a", /place of b, a/],
    [
      "The first line has an integer $n$. The first line of a shelf has an integer $k$. The next line has $k$ integers.",
      "2/1/5/2/6 7",
      "n / n{k / values[k]}",
      /repeated/,
    ],
  ])("%s", (words, lines, layout, doubt) => {
    const [first] = read(words, lines);
    expect(layoutText(first.layout)).toBe(layout);
    expect(first.assumed?.join("\n")).toMatch(doubt);
  });
});

test("a section that is far too long is not read", () => {
  expect(read("Then follow two integers $a$ and $b$.¶".repeat(200), "1 2")).toEqual([]);
});

test("a layout must fit every case", () => {
  const words = "The only line has two integers $a$ and $b$.";
  expect(read(words, "1 2")).not.toEqual([]);
  expect(read(words, "1 2", "1 2/3 4/x")).toEqual([]);
});

describe("rules find the things that they are about", () => {
  const FIRST = "The first line has an integer $n$ ($1 \\le n \\le 9$).";

  test("a list with no name", () => {
    const { input, unread, assumed } = infer(
      `${FIRST} The next line has $n$ integers, the prices. Each price is between 2 and 50.`,
      "2/4 5",
    );
    expect([input?.[1], unread, assumed]).toEqual([
      { list: { name: "values", length: "n", each: "2..50" } },
      [],
      [],
    ]);
  });

  test("a name that is used for two things", () => {
    const { input } = infer(`${FIRST} The next line has an integer $n$ ($20 \\le n \\le 30$).`, "2/25");
    expect(input).toEqual([{ line: { n: "1..9" } }, { line: { n2: "20..30" } }]);
  });

  test("words that say what a number means are no rule", () => {
    const { input } = infer(
      `${FIRST} Each of the next $n$ lines has three integers $u$, $v$ and $w$ ($1 \\le u, v, w \\le 50$), a trip from $u$ to $v$, and the number of different stops.`,
      "2/1 9 4/2 8 5",
    );
    expect(input?.[1]).toEqual({
      repeat: { times: "n", of: [{ line: { u: "1..50", v: "1..50", w: "1..50" } }] },
    });
  });

  test("tests that the input does not count", () => {
    const { input, unread } = infer(
      "The input has at most 40 test cases. Each test case has an integer $x$ ($1 \\le x \\le 9$).",
      "1/2",
    );
    expect([input, unread]).toEqual([[{ repeat: { times: "1..40", of: [{ line: { x: "1..9" } }] } }], []]);
  });

  test("a bound after “you may assume”, and an alphabet that is listed", () => {
    const { input } = infer(
      "The only line has an integer $k$ and a string $s$ of uppercase letters `P` and `Q`. You may assume that $2 \\le k \\le 7$ and $1 \\le |s| \\le 9$.",
      "3 PP",
    );
    expect(input).toEqual([{ line: { k: "2..7", s: { chars: "PQ", length: "1..9" } } }]);
  });

  test("both bounds hold on both sides of ≠", () => {
    const { input } = infer("The only line has two integers $a$ and $b$ ($2 \\le a \\ne b \\le 9$).", "3 4");
    expect(input).toEqual([{ line: { a: "2..9", b: { range: "2..9", not: "a" } } }]);
  });

  test("the widest subtask bounds what nothing else does, and is shown", () => {
    const table =
      "## Scoring\n\n| Group | Points | Constraints |\n|-|-|-|\n| 1 | 40 | $n \\le 10$ |\n| 2 | 60 | $n \\le 500$ |\n";
    const { input, unread } = infer("The only line has a positive integer $n$.", "3", table);
    expect(input).toEqual([{ line: { n: "1..500" } }]);
    expect(unread).toEqual([expect.stringContaining("n ≤ 500")]);
  });
});
