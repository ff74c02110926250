import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { REPOSITORY, utf16, workspaces } from "../../tests/support.ts";
import { labelAt, loadContest } from "./contest.ts";
import { isIdTaken, refuseTakenId, refuseUnknownProblem } from "./ids.ts";
import { jsonSchemaOf } from "./json-schema.ts";
import { OwnFiles } from "./own-files.ts";
import { Workspace } from "./workspace.ts";

const workspace = workspaces();
const FILE = "contests/spring/contest.yaml";
const PROBLEMS = { "problems/sum/problem.yaml": "", "problems/café/problem.yaml": "" };
const MINUTE = 60_000;

const open = (text, file = FILE) => new Workspace(workspace({ ...PROBLEMS, [file]: text }).root);
const load = (text) => loadContest(open(text), "spring");

function errorOf(work) {
  try {
    return work();
  } catch ({ exitCode, file, line, message }) {
    return { exitCode, file, line, message };
  }
}

test("a contest keeps its order, and labels by place what has no label", () => {
  expect(
    load('problems:\n  - { id: sum, label: P, points: 40, file: "ex2.*" }\n  - problems/cafe\u0301/'),
  ).toMatchObject({
    title: "spring",
    scoring: "icpc",
    start: undefined,
    penaltyMs: 20 * MINUTE,
    problems: [
      { id: "sum", label: "P", points: 40, file: "ex2.*", place: { file: FILE, line: 2 } },
      { id: "café", label: "B" },
    ],
  });
  expect([0, 25, 26, 27, 701, 702].map(labelAt)).toEqual(["A", "Z", "AA", "AB", "ZZ", "AAA"]);
});

const TEXT = "title: Fête\nproblems:\n  - sum\nstart: 2027-03-01T10:00:00Z\nduration: 5h\n";

test.for([
  ["a byte order mark", `\ufeff${TEXT}`],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["UTF-16", utf16(TEXT.replaceAll("\n", "\r\n"))],
])("a file that was saved with %s reads the same", ([, saved]) => {
  expect(load(saved)).toEqual(load(TEXT));
});

test.for([
  ["5h", 300],
  ["1h30m", 90],
  ["1 hour 30 min", 90],
  ["1.5h", 90],
  ["5:00:00", 300],
  ["14 days", 20_160],
])("%s is %i minutes", ([text, minutes]) => {
  expect(load(`problems: [sum]\nduration: ${text}`).durationMs).toBe(Number(minutes) * MINUTE);
});

test.for([
  ["2027-03-01T10:00:00+01:00", "2027-03-01T10:00:00+01:00"],
  ["2027-03-01 10:00 -0330", "2027-03-01T10:00:00-03:30"],
  ["2027-03-01T10:00:00.000+01", "2027-03-01T10:00:00+01:00"],
  ["2027-03-01T10:00Z", "2027-03-01T10:00:00Z"],
])("the start %s keeps its zone", ([written, start]) => {
  expect(load(`problems: [sum]\nstart: ${written}`).start).toBe(start);
});

test.for([
  ["problems:\n  - sum\n  - smu", 3, 'There is no problem called "smu".\nDid you mean "sum"?'],
  ["problems:\n  - sum\n  - sum", 3, "sum is in the contest twice"],
  ["problems:\n  - sum\n  - { id: café, label: a }", 3, "sum and café both have the label a"],
  ["problems:\n  - { id: sum, label: B }\n  - café", 3, "both have the label B"],
  ["problems: [{ id: sum, label: ../A }]", 1, "a label such as A"],
  ["problems: []", 1, "name at least one"],
  ["title: Spring", 1, "problems is missing"],
  ["problems: [sum]\nstart: 2027-03-01T10:00:00", 2, "no time zone"],
  ["problems: [sum]\nstart: 2027-02-30T10:00:00Z", 2, "not a date and a time"],
  ["problems: [sum]\nstart: tomorrow", 2, "not a date and a time"],
  ["problems: [sum]\nduration: 300", 2, "with its unit"],
  ["problems: [sum]\nduration: 1h30", 2, "with its unit"],
  ["problems: [sum]\nduration: 5:00", 2, "with its unit"],
  ["problems: [sum]\nduration: 0", 2, "more than 0"],
  ["problems: [sum]\nduration: 1h\nfreeze: 2h", 3, "at least as long"],
  ["problems: [sum]\nduraton: 1h", 2, '"duration"'],
  ["problems: [sum]\nversion: 2", 2, "Upgrade"],
])("%j is refused on line %i", ([text, line, advice]) => {
  expect(errorOf(() => load(text))).toEqual({
    exitCode: 2,
    file: FILE,
    line,
    message: expect.stringContaining(String(advice)),
  });
});

test("a file of nearly the right name is not passed over", () => {
  const opened = open("problems: [sum]", "contests/spring/contest.yml");
  expect(opened.contestIds()).toEqual(["spring"]);
  expect(() => loadContest(opened, "spring")).toThrow("Rename contests/spring/contest.yml");
});

test("a contest's id is suggested, and is given to no problem", () => {
  const opened = open("problems: [sum]");
  expect(() => refuseUnknownProblem(opened, "sprnig")).toThrow('Did you mean the contest "spring"?');
  expect(() => refuseUnknownProblem(opened, "smu")).toThrow('Did you mean "sum"?');
  expect(() => refuseTakenId(opened, "spring")).toThrow("There is a contest called");
  expect(["spring", "autumn"].map((id) => isIdTaken(opened, id))).toEqual([true, false]);
});

test("what is written below contests/ would mix with the user's files", () => {
  const opened = open("problems: [sum]");
  const areas = ["contests/spring/out", "contests/new/a.zip", "out"].map((path) =>
    new OwnFiles(opened).areaOf(`${opened.root}/${path}`),
  );
  expect(areas).toEqual(["contests", "contests", undefined]);
});

describe("the JSON Schema", () => {
  const read = (file) => readFileSync(`${REPOSITORY}/${file}`, "utf8");
  const published = JSON.parse(read("docs/contest.schema.json"));

  test("is the one that `npm run schema` makes from the checks", () => {
    expect(published).toEqual(jsonSchemaOf("contest"));
  });

  test("accepts contests as an editor reads them, and refuses a wrong key", () => {
    const accepts = new Ajv({ allowUnionTypes: true }).compile(published);
    const texts = [
      read("contests/tour/contest.yaml"),
      `${TEXT}penalty: 0`,
      "problems: [1001, { id: sum, label: 2, points: 40 }]",
      `${TEXT}duraton: 1h`,
    ];
    expect(texts.map((text) => accepts(parse(text)))).toEqual([true, true, true, false]);
  });
});
