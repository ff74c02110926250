// contest.yaml and problems.yaml, as the ICPC's contest package has them.
import type { Contest } from "../problem/contest.ts";
import { yamlText } from "../problem/write-spec.ts";
import { domjudgeId, oneLine } from "./domjudge/names.ts";
import { nameGiver } from "./name-giver.ts";
import type { Remarker } from "./remarks.ts";

export interface ListedProblem {
  readonly folder: string;
  readonly label: string;
  readonly title: string;
  readonly points: number | undefined;
  readonly timeMs: number | undefined;
}

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** DOMjudge needs a start. One in the past would show the problems to all as soon as they are imported. */
const FAR_START = "2099-01-01T00:00:00Z";
const OPEN_DURATION_MS = 365 * 24 * HOUR_MS;
/** DOMjudge reads only two digits of hours where it takes the freeze from the duration. */
const MOST_SUBTRACTED_MS = 100 * HOUR_MS - 1;

function clock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const sixtieths = [Math.floor(seconds / 60), seconds].map((each) => String(each % 60).padStart(2, "0"));
  return [Math.floor(seconds / 3600), ...sixtieths].join(":");
}

/** The names of the problems' packages, which are also their ids there. */
export function folderNames({ problems }: Contest, isForDomjudge: boolean, remark: Remarker): string[] {
  const give = nameGiver();
  const allowed = (id: string): string =>
    isForDomjudge
      ? domjudgeId(id)
      : id
          .normalize("NFD")
          .toLowerCase()
          .replace(/[^a-z\d]/g, "") || "problem";
  const taken = new Set(problems.flatMap(({ id }) => (allowed(id) === id ? give(id) : [])));
  return problems.map(({ id }) => {
    if (taken.has(id)) return id;
    let name = allowed(id);
    for (let count = 2; give(name) !== name; count++) name = `${allowed(id)}${count}`;
    remark(id, `the format does not allow that name for a package, so it is ${name}`);
    return name;
  });
}

function withTimes(contest: Contest, remark: Remarker): Contest {
  const { start = FAR_START, durationMs = OPEN_DURATION_MS } = contest;
  if (contest.start === undefined)
    remark(
      "start",
      `DOMjudge needs one, so it is ${FAR_START} and teams see no problem yet; change it there, or give the contest a start`,
    );
  if (contest.durationMs === undefined) remark("duration", "DOMjudge needs one, so it is a year");
  return { ...contest, start, durationMs };
}

export function contestFiles(
  given: Contest,
  problems: readonly ListedProblem[],
  isForDomjudge: boolean,
  remark: Remarker,
): Map<string, Buffer> {
  const contest = isForDomjudge ? withTimes(given, remark) : given;
  const { id, title, scoring, start, durationMs, freezeMs, penaltyMs } = contest;
  const isIcpc = scoring === "icpc";
  const penalty = Math.round(penaltyMs / MINUTE_MS);
  if (isIcpc && penalty * MINUTE_MS !== penaltyMs)
    remark("penalty", `the format has only whole minutes, so it is ${penalty}`);
  if (given.problems.some(({ file }) => file !== undefined))
    remark("file", "the format has no pattern for the names of hand-ins");
  if (isForDomjudge && !isIcpc)
    remark("scoring", "DOMjudge before version 10 has no scores, and ranks by the problems that are solved");
  const freeze =
    freezeMs && durationMs
      ? isForDomjudge && durationMs > MOST_SUBTRACTED_MS
        ? { "scoreboard-freeze": clock(durationMs - freezeMs) }
        : { scoreboard_freeze_duration: clock(freezeMs) }
      : {};
  const settings = yamlText({
    id: domjudgeId(id),
    name: oneLine(title),
    duration: durationMs && clock(durationMs),
    ...freeze,
    scoreboard_type: isIcpc ? "pass-fail" : "score",
    penalty_time: isIcpc ? penalty : undefined,
  });
  const list = problems.map((each) => ({
    id: each.folder,
    label: each.label,
    name: oneLine(each.title),
    time_limit: each.timeMs && each.timeMs / 1000,
    max_score: isIcpc ? undefined : each.points,
  }));
  return new Map([
    // BAPCtools takes a start only as YAML's own kind of date, which has no quotes.
    ["contest.yaml", Buffer.from(settings + (start ? `start_time: ${start}\n` : ""))],
    ["problems.yaml", Buffer.from(yamlText(list))],
  ]);
}
