import { expect, test } from "vitest";
import { parse } from "yaml";
import type { Contest } from "../problem/contest.ts";
import { contestFiles, folderNames } from "./contest-files.ts";

const HOUR_MS = 3_600_000;
const unheard = (): void => {};

function contestOf(ids: string[], own: Partial<Contest> = {}): Contest {
  const problems = ids.map((id) => ({ id, label: id, points: undefined, file: undefined, place: {} }));
  const times = { start: undefined, durationMs: undefined, freezeMs: undefined, penaltyMs: 0 };
  return { id: "c", title: "C", file: "contest.yaml", problems, scoring: "icpc", ...times, ...own };
}

const settingsOf = (own: Partial<Contest>, isForDomjudge: boolean): Record<string, unknown> =>
  parse(String(contestFiles(contestOf([], own), [], isForDomjudge, unheard).get("contest.yaml")));

test("a package gets an allowed name that no other has, and a name that is allowed stays", () => {
  const contest = contestOf(["a-b", "ab", "a.b", "köp", "和"]);
  expect(folderNames(contest, false, unheard)).toEqual(["ab2", "ab", "ab3", "kop", "problem"]);
  expect(folderNames(contest, true, unheard)).toEqual(["a-b", "ab", "a-b2", "kop", "problem"]);
});

test("only DOMjudge is given a start and a duration that the contest lacks", () => {
  expect(settingsOf({}, false)).toEqual({
    id: "c",
    name: "C",
    scoreboard_type: "pass-fail",
    penalty_time: 0,
  });
  expect(settingsOf({}, true)).toMatchObject({ start_time: "2099-01-01T00:00:00Z", duration: "8760:00:00" });
});

test("in a contest of 100 hours or more, DOMjudge is told when the freeze starts", () => {
  const lasting = (hours: number): object =>
    settingsOf({ durationMs: hours * HOUR_MS, freezeMs: 1.5 * HOUR_MS }, true);
  expect(lasting(99)).toMatchObject({ scoreboard_freeze_duration: "1:30:00" });
  expect(lasting(100)).toMatchObject({ "scoreboard-freeze": "98:30:00" });
});
