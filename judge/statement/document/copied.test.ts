import { expect, test } from "vitest";
import { readStatement } from "../read-statement.ts";

const texts = (passages) => passages.map(({ text }) => text);
const withInput = (input, sample = "1") =>
  readStatement(
    `Pears\nInput\n${input}\nOutput\nPrint it.\nSample Input 1\n${sample}\nSample Output 1\n2\n`,
    undefined,
  );

// These are what Chromium copies from KaTeX.
const sub = (name, index) => `${name}\n${index}\n${name} \n${index}\n\u200b\n `;
const BOUND = "1\n≤\nN\n≤\n2\n×\n10\n5\n1≤N≤2×10 \n5\n ";

test.each([
  [`It has \nN\nN numbers (\n${BOUND}).`, "It has $N$ numbers ($1≤N≤2×10^{5}$)."],
  [`It has \n${sub("a", "i")} and \n105\n105 cats.`, "It has $a_{i}$ and $105$ cats."],
  ["It has \nM\n≤\nN\n2\nM≤ \n2\nN\n\u200b\n  roads.", "It has $M≤\\frac{N}{2}$ roads."],
  ["Here \nu\n≠\nv\nu\n\ue020\n=v holds.", "Here $u≠v$ holds."],
  [
    "It has n\n (1≤n≤2⋅105\n) numbers a1,a2,…,an\n, in an array.",
    "It has n (1≤n≤2⋅10^{5}) numbers a_{1},a_{2},…,a_{n}, in an array.",
  ],
  ["It has 𝑛n (1≤𝑛≤2⋅1051≤n≤2⋅105) or 11 letters.", "It has n (1≤n≤2⋅10^{5}) or 1 letters."],
  ["It has NNN (N≤105N \\le 10^5N≤105) letters.", "It has N ($N \\le 10^5$) letters."],
  ["It has n\n𝑛\n (n≤105\n𝑛\n≤\n10\n5\n) letters.", "It has n (n≤10^{5}) letters."],
  ["It has \nn\n≤\n10\n5\n letters.", "It has n≤10^{5} letters."],
  ["Here 0≤ai,j≤231−1 and m≤n(n−1)2 hold.", "Here 0≤a_{i,j}≤2^{31}−1 and m≤n(n−1)/2 hold."],
  ["Here ｘ₁ ＜ 10⁹ holds.", "Here x_{1} < 10^{9} holds."],
  ["There are 105 cats, and n ≤ 1000.", "There are 105 cats, and n ≤ 1000."],
])("%j is repaired with no doubt", (copy, text) => {
  const { input, doubts } = withInput(copy);
  expect([texts(input), doubts]).toEqual([[text], []]);
});

test.each([
  ["Here −1018≤x≤1018 holds.", "1", "Here −10^{18}≤x≤10^{18} holds.", "1018 was read as 10^18"],
  ["Here n ≤ 105 and x ≤ 10^9 hold.", "1", "Here n ≤ 105 and x ≤ 10^9 hold.", "105 was read as 105"],
  ["Here n ≤ 105 holds.", "105", "Here n ≤ 105 holds.", "105 was read as 105"],
  ["Here x is between 1 and 109.", "5", "Here x is between 1 and 10^{9}.", "109 was read as 10^9"],
  ["Here k ≤ min(n, 105) holds.", "5", "Here k ≤ min(n, 10^{5}) holds.", "105 was read as 10^5"],
  ["Here x < 250 holds.", "5000", "Here x < 2^{50} holds.", "250 was read as 2^50"],
  ["Here n is at most 105.", "4000", "Here n is at most 10^{5}.", "105 was read as 10^5"],
])("%j with the sample %s is ambiguous", (copy, sample, text, doubt) => {
  const { input, doubts } = withInput(copy, sample);
  expect([texts(input), doubts]).toEqual([[text], [expect.stringContaining(doubt)]]);
});

test.each([
  `N\nN \nM\nM\n${sub("A", "1")} \n…\n… \n${sub("A", "N")}`,
  "N\n M\n\nA1\n …\n AN\n\nHere N\n is a number.",
  "N M\nA1 … AN",
])("the format %j is a block", (copy) => {
  expect(withInput(`It has this form:\n\n${copy}`).input[1]).toEqual({
    kind: "block",
    text: "N M\nA_{1} … A_{N}",
  });
});

test("AtCoder's answers are cut from their explanations", () => {
  const copy = `Contest\nTasks\nB - Pears \nEditorial\nTime Limit: 2 sec / Memory Limit: 1024 MiB\n\nScore : \n100\n100 points\n
Constraints\n${BOUND}\nSample Input 1\nCopy\n1\n1\nSample Output 1\nCopy\n5\n5\n2\n+\n3\n=\n5\n2+3=5 is the sum.\n
Sample Input 2\nCopy\n 7\nSample Output 2\nCopy\nNo\nChoose no pear.\n\nLanguage\nC++`;
  expect(readStatement(copy, "a.txt")).toMatchObject({
    title: "Pears",
    limits: { timeMs: 2000, memoryMiB: 1024 },
    samples: [
      { input: "1\n1\n", output: "5\n5\n" },
      { input: " 7\n", output: "No\n" },
    ],
    doubts: [],
  });
});

test("Codeforces' frame is no section", () => {
  const copy = `HOME\nA. Pears\ntime limit per test\n1 second\ninput\nstandard input\noutput\nstandard output\nAdd.
Input\nA word.\nOutput\nIts length.\nExample\ninputCopy\n# a\noutputCopy\n3\nNote\nIt is short.`;
  expect(readStatement(copy, undefined)).toMatchObject({
    title: "Pears",
    limits: { timeMs: 1000 },
    legend: [{ text: "Add." }],
    output: [{ text: "Its length." }],
    samples: [{ input: "# a\n", output: "3\n" }],
  });
});

test.each(["", "Copy\n"])("labels in lower case count under Examples", (button) => {
  const copy = `Add.\nInput\nA word.\nOutput\nIts length.\nExamples\ninput\n${button}abc\noutput\n${button}3`;
  expect(readStatement(copy, undefined).samples).toEqual([{ input: "abc\n", output: "3\n" }]);
});

test("Kattis' two columns are cut apart, with a doubt where nothing shows the place", () => {
  const read = (data) =>
    readStatement(`Output\nFor each, a line.\nSample Input 1\tSample Output 1\n${data}`, undefined);
  const samples = [{ input: "2\n5\n6\n", output: "a\nb\n" }];
  expect(read("2\n5\n6\n\na\nb\n")).toMatchObject({ samples, doubts: [] });
  expect(read("2\n5\n6\na\nb\n")).toMatchObject({
    samples,
    doubts: [expect.stringContaining("Check the samples")],
  });
});

test("LeetCode's copy has its examples, its bounds and its starter code", () => {
  const statement = readStatement(
    `7. Pears\nMedium\nTopics\nMerge the ranges.\nExample 1:\n\nInput: s1 = "a  b"\nOutput: [1]\nExplanation: So.\n \nConstraints:\n
1 <= s1.length <= 5 * 104\n0 <= starti <= endi <= 9\nSeen this question in a real interview before?\nYes
function merge(s1: string): number[] {\n};`,
    undefined,
  );
  expect(statement).toMatchObject({
    title: "Pears",
    signature: "merge(s1: string): number[]",
    samples: [{ input: 's1 = "a  b"\n', output: "[1]\n" }],
  });
  expect(texts(statement.constraints)).toEqual([
    "1 <= s1.length <= 5 * 10^{4}",
    "0 <= start_{i} <= end_{i} <= 9",
  ]);
});

test("a format that repeats its signs is not taken for KaTeX", () => {
  expect(texts(withInput("x12 y2\nx21 y2\n\nHere n ≤ 2×105 holds.").input).at(-1)).toBe(
    "Here n ≤ 2×10^{5} holds.",
  );
});

test("a copy that lost its formulas says so", () => {
  expect(withInput("It has \n numbers \n, and \n words (\n).").doubts).toEqual([
    expect.stringContaining("missing"),
  ]);
});
