import { describe, expect, test } from "vitest";
import { disguised, madeUpFunction, madeUpProgram } from "../../scripts/bench/made-up-programs.ts";
import { memoised } from "../core/collections.ts";
import { Comparison } from "./compare.ts";
import { fingerprintsOf, PRINTS_A_TOKEN } from "./fingerprints.ts";
import { compareAll, MOST_CHARACTERS } from "./index.ts";
import { PLAIN_LEXICON } from "./lexicon.ts";
import { pairsIn } from "./pairs.ts";
import { tokensOf } from "./tokens.ts";
import { isCommon, shareOf, weightOf } from "./weights.ts";

const sources = (texts) => [texts].flat().map((text) => ({ text, lexicon: PLAIN_LEXICON }));
const compare = (programs, starter = [], inFull?) =>
  compareAll(programs.map(sources), sources(starter), inFull);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const own = (at) => madeUpProgram(100 + 2 * at, 101 + 2 * at);
const membersOf = ({ groups }) =>
  groups.map((pairs) => [...new Set<number>(pairs.flatMap(({ a, b }) => [a, b]))].toSorted((x, y) => x - y));
const COMMON = madeUpProgram(1, 2, 3, 4, 5, 6);

describe("what stands out", () => {
  test.for([2, 3, 30])("a disguised copy, in a class of %i", (size) => {
    const found = compare([disguised(own(0)), ...times(size - 1, own)]);
    expect(found.listed[0]).toEqual({ a: 0, b: 1, share: 1, standsOut: true });
    expect(membersOf(found)).toEqual([[0, 1]]);
  });

  test.for([2, 3, 70])("nothing, among %i who worked apart; but every pair is listed", (size) => {
    const { groups, listed } = compare(times(size, own));
    expect(groups).toEqual([]);
    expect(listed).toHaveLength((size * (size - 1)) / 2);
  });

  test.for([
    ["in another order", madeUpProgram(3, 1, 2), 0.95],
    ["in several files", [3, 1, 2].map(madeUpFunction), 0.95],
    ["with as much again added", madeUpProgram(1, 7, 2, 8, 3, 9), 0.8],
  ] as const)("a copy %s", ([, copy, least]) => {
    const found = compare([madeUpProgram(1, 2, 3), copy, ...times(5, own)]);
    expect(membersOf(found)).toEqual([[0, 1]]);
    expect(found.listed[0].share).toBeGreaterThan(least);
  });

  test.for([0, 2, 20])("a ring of ten with the same tokens, beside %i others", (others) => {
    const found = compare([...times(10, (at) => disguised(COMMON, `s${at}`)), ...times(others, own)]);
    expect(membersOf(found)).toEqual([times(10, Number)]);
  });

  test.for([3, 10, 100])("a ring of ten who each changed a little, beside %i others", (others) => {
    const copies = times(9, (at) => `${COMMON}print(${1000 + at})\n`);
    expect(membersOf(compare([COMMON, ...copies, ...times(others, own)]))).toEqual([times(10, Number)]);
  });

  test.for([
    [3, 3],
    [8, 8],
    [30, 30],
    [21, 30],
  ])("not the code that %i of %i share, though it is most of each program", ([holders, size]) => {
    const programs = times(size, (at) => (at < holders ? COMMON : "") + own(Math.max(at, 1)));
    expect(membersOf(compare(programs))).toEqual([[0, 1]]);
  });

  test("not starter code, even if only two have used it", () => {
    const programs = [COMMON + own(0), disguised(COMMON) + own(1), own(2), own(3)];
    expect(membersOf(compare(programs))).toEqual([[0, 1]]);
    expect(membersOf(compare(programs, [COMMON]))).toEqual([]);
  });

  test("a short copy, beside much starter code that it does not use", () => {
    const programs = [madeUpFunction(7), madeUpFunction(7), own(0)];
    expect(membersOf(compare(programs, [madeUpProgram(...times(30, (at) => 500 + at))]))).toEqual([[0, 1]]);
  });
});

describe("too short to tell", () => {
  const THREE_LINES = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(a))\n";

  test.for([
    ["the same three lines", [THREE_LINES, THREE_LINES, THREE_LINES], []],
    ["nothing but comments", ["", "# To do.\n", "# To do.\n"], []],
    ["the starter code and one line", times(3, () => `${COMMON}print(1)\n`), [COMMON]],
  ] as const)("%s", ([, programs, starter]) => {
    expect(compare(programs, [...starter])).toMatchObject({
      listed: [],
      groups: [],
      canTell: [false, false, false],
    });
  });

  test("a template that was handed in as it was is like nobody", () => {
    const found = compare([COMMON, COMMON, ...times(10, (at) => COMMON + own(at))]);
    expect(found.groups).toEqual([]);
    expect(found.canTell.slice(0, 3)).toEqual([false, false, true]);
  });

  test("the obvious six lines, which half of a large class wrote", () => {
    const obvious = `${THREE_LINES}for x in a:\n    if x > n:\n        print(x - n)\n`;
    expect(compare([...times(50, () => obvious), ...times(50, own)]).groups).toEqual([]);
  });
});

test("the shared lines are marked in each file, but not starter code, nor what the class shares", () => {
  const [given, common, copied] = [1, 2, 3].map(madeUpFunction);
  const programs = [
    [given + common, copied + madeUpFunction(4)],
    given + common + madeUpFunction(5) + copied,
    ...times(6, (at) => common + own(at)),
  ];
  const { linesOf } = compare(programs, [given]);
  const [[inFirst, inSecond], [inOther]] = [linesOf(0, 1), linesOf(1, 0)];
  expect(inFirst).toEqual([]);
  // All functions have the same first line.
  expect(inSecond.slice(0, 12)).toEqual(times(12, (at) => 2 + at));
  expect(inOther.slice(-12)).toEqual(times(12, (at) => 41 + at));
  // A line of their own functions may be in the other program by chance.
  expect(inSecond.length + inOther.length).toBeLessThan(24 + 5);
  expect(inOther[0]).toBeGreaterThan(26);
});

test("a huge table does not hide the source beside it", () => {
  const table = `t = "${"1".repeat(2 * MOST_CHARACTERS)}"`;
  const { isCut, linesOf } = compare([[table, COMMON], COMMON, own(0)]);
  expect(isCut).toEqual([true, false, false]);
  expect(linesOf(0, 1)[1].length).toBeGreaterThan(60);
});

test("in a class with too much code, only the longest programs are cut", () => {
  const long = `# ${"-".repeat(MOST_CHARACTERS - 2)}`;
  expect(compare([COMMON, ...times(140, () => long)]).isCut).toEqual([false, ...times(140, () => true)]);
});

describe("the shortcuts agree with the plain way", () => {
  const PROGRAMS = times(40, (at) =>
    at < 2
      ? madeUpProgram(1) + at
      : madeUpProgram(
          Math.sign(at % 4),
          2 + (at % 3),
          10 + (at % 7),
          20 + (at % 11),
          40 + (at % 7),
          100 + at,
        ),
  );
  const PRINTS = PROGRAMS.map((text) => fingerprintsOf(tokensOf(sources(text))));

  test("the index gives what each pair gives by itself", () => {
    const sets = PRINTS.map((prints) => new Set(prints));
    const holdersOf = memoised((print: number) => sets.filter((set) => set.has(print)).length);
    function common(a, b) {
      const sums = { common: 0, uncommon: 0 };
      for (const holders of [...sets[a]].filter((print) => sets[b].has(print)).map(holdersOf))
        sums[isCommon(holders, 40) ? "common" : "uncommon"] += weightOf(holders, 40) / PRINTS_A_TOKEN;
      return sums;
    }
    const sizes = sets.map((_, at) => common(at, at));
    const { listed } = compare(PROGRAMS);
    expect(listed).toHaveLength(780);
    for (const { a, b, share } of listed)
      expect(share).toBeCloseTo(shareOf(common(a, b), sizes[a], sizes[b]), 5);
  });

  test("a capped list has the most alike of all pairs, and the same groups", () => {
    const bars = PROGRAMS.map(() => 0.3);
    const [all, capped] = [1000, 10].map((most) =>
      pairsIn(new Comparison(PRINTS, 1 / PRINTS_A_TOKEN), bars, most),
    );
    expect(all.listed.filter(({ standsOut }) => standsOut).length).toBeGreaterThan(60);
    expect(capped.groups).toEqual(all.groups);
    expect(capped.listed).toEqual(
      all.listed.filter((pair, at) => at < 10 || all.groups.flat().includes(pair)),
    );
  });

  test("a sample of the fingerprints gives nearly the same shares, and the same groups", () => {
    const programs = [...times(12, (at) => madeUpProgram(...times(8, (part) => 10 * at + part))), COMMON];
    const [all, sampled] = [Infinity, programs.join("").length / 3].map((inFull) =>
      compare(programs, [], inFull),
    );
    expect(membersOf(sampled)).toEqual([[0, 12]]);
    expect(membersOf(all)).toEqual([[0, 12]]);
    expect(sampled.listed).not.toEqual(all.listed);
    for (const { a, b, share } of all.listed)
      expect(
        Math.abs(sampled.listed.find((pair) => pair.a === a && pair.b === b)!.share - share),
      ).toBeLessThan(0.08);
  });
});
