// contests/<id>/contest.yaml: an ordered set of problems, and the rules under which they are played.
import { dirname } from "node:path";
import * as z from "zod/mini";
import { UsageError, type Place } from "../core/errors.ts";
import { suggestName } from "../core/names.ts";
import { amount, mapping, parsed, scalar, ValueError, whole, type KeyPath } from "../core/schema.ts";
import { parseDuration } from "../core/units.ts";
import { quote } from "../core/visible.ts";
import { isFile } from "../store/files.ts";
import { typedId } from "./ids.ts";
import { nearMiss, type Workspace } from "./workspace.ts";
import { NOT_UTF8, UNREADABLE, YamlFile } from "./yaml-file.ts";

const CONTEST_VERSION = 1;
const USUAL_PENALTY_MS = 20 * 60_000;

export interface ContestProblem {
  readonly id: string;
  readonly label: string;
  readonly points: number | undefined;
  /** A glob on the name of a student's file for this problem. */
  readonly file: string | undefined;
  readonly place: Place;
}

export interface Contest {
  readonly id: string;
  readonly title: string;
  /** It is the path of contest.yaml, relative to the workspace. */
  readonly file: string;
  readonly problems: readonly ContestProblem[];
  readonly scoring: "icpc" | "points";
  /** It is in the form 2027-03-01T10:00:00+01:00, in the zone that was written. With none, the contest is always open. */
  readonly start: string | undefined;
  readonly durationMs: number | undefined;
  /** The scoreboard stands still for this long before the end. */
  readonly freezeMs: number | undefined;
  readonly penaltyMs: number;
}

/** A bare number could be hours or minutes, so each part needs its unit. */
function parseLength(text: string): number | undefined {
  const clock = /^(\d+):([0-5]\d):([0-5]\d)$/.exec(text);
  if (clock) return 1000 * (3600 * Number(clock[1]) + 60 * Number(clock[2]) + Number(clock[3]));
  if (text === "0") return 0;
  let total = 0;
  for (const part of text.trim().split(/(?<=[a-z]) *(?=\d)/i)) {
    const [, digits, unit] = /^(\d+(?:\.\d+)?) *([a-z]+)$/i.exec(part) ?? [];
    const unitMs = /^(d|days?)$/i.test(unit) ? 24 * 3_600_000 : parseDuration(`1${unit}`);
    if (digits === undefined || unitMs === undefined) return undefined;
    total += Math.round(Number(digits) * unitMs);
  }
  return Number.isSafeInteger(total) ? total : undefined;
}

const length = (description: string): z.ZodMiniType<number> =>
  parsed(description, "a length of time with its unit, such as 5h, 1h30m or 20m", parseLength);

const entry = mapping({
  id: scalar("A folder of problems/."),
  label: z.optional(
    parsed("By default A, B and so on, by its place.", "a label such as A, B2 or 3", (text) =>
      /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,15}$/u.test(text) ? text : undefined,
    ),
  ),
  points: z.optional(amount("What it is worth under scoring: points.", "40")),
  file: z.optional(scalar("A glob on the name of a student's file for it.")),
});

export const contestSchema = mapping({
  version: z.optional(whole("The version of this format.", 1, CONTEST_VERSION)),
  title: z.optional(scalar("By default, the contest's id.")),
  problems: z
    .array(z.union([scalar("A folder of problems/."), entry]))
    .check(z.minLength(1, "name at least one.")),
  scoring: z.optional(z.enum(["icpc", "points"])),
  start: z.optional(scalar("A date and a time with its zone, as in 2027-03-01T10:00:00+01:00.")),
  duration: z.optional(length("How long it lasts.")),
  freeze: z.optional(length("For how long before the end the scoreboard stands still.")),
  penalty: z.optional(length("What a rejected submission costs under scoring: icpc. By default 20m.")),
});

/** Gives A to Z, and then AA, AB and so on. */
export function labelAt(index: number): string {
  return (index < 26 ? "" : labelAt(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function startOf(text: string): string {
  const [, day, minute, second = ":00", zone, zoneMinutes = "00"] =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d)?(?:\.0+)? ?(Z|[+-]\d\d)?(?:(?<=[+-]\d\d):?(\d\d))?$/.exec(
      text,
    ) ?? [];
  const start = `${day}T${minute}${second}${zone === undefined || zone === "Z" ? "Z" : `${zone}:${zoneMinutes}`}`;
  if (!z.iso.datetime({ offset: true }).safeParse(start).success)
    throw new ValueError(
      ["start"],
      `${quote(text)} is not a date and a time.\nWrite it as in 2027-03-01T10:00:00+01:00.`,
    );
  if (zone !== undefined) return start;
  throw new ValueError(
    ["start"],
    `The start has no time zone, so it would depend on the machine.\nAdd one, as in ${day}T${minute}${second}+01:00, or Z for UTC.`,
  );
}

function problemsOf(
  workspace: Workspace,
  written: z.output<typeof contestSchema>["problems"],
  file: YamlFile,
): ContestProblem[] {
  const ids = workspace.problemIds();
  const problems: ContestProblem[] = [];
  for (const [at, each] of written.entries()) {
    const path: KeyPath = ["problems", at];
    const {
      id: typed,
      label = labelAt(at),
      points,
      file: glob,
    } = typeof each === "string" ? { id: each } : each;
    const id = ids.find((known) => known.normalize() === typedId(typed).normalize());
    if (id === undefined)
      throw new ValueError(
        path,
        `There is no problem called ${quote(typed)}.\n${ids.length > 0 ? suggestName(typed, ids) : "Make it with: judge new <id>"}`,
      );
    if (problems.some((other) => other.id === id))
      throw new ValueError(path, `${id} is in the contest twice.\nRemove one of the two.`);
    // Labels become names of files, which some systems take in either case.
    const twin = problems.find((other) => other.label.toLowerCase() === label.toLowerCase());
    if (twin)
      throw new ValueError(
        [...path, "label"],
        `${twin.id} and ${id} both have the label ${label}.\nGive one of them another, as in { id: ${id}, label: X }. A problem with none is labelled by its place.`,
      );
    problems.push({ id, label, points, file: glob, place: file.place(path) });
  }
  return problems;
}

/** A command gets a contest as contests/<id>, and a problem as its bare id. */
export function contestIdIn(target: string | undefined): string | undefined {
  return /^contests\/([^/]+)$/.exec(target ?? "")?.[1];
}

export function loadContest(workspace: Workspace, id: string): Contest {
  const path = workspace.contestFile(id);
  if (!isFile(path)) {
    const near = nearMiss(path);
    const advice = near
      ? `Rename ${workspace.show(near)} to that.`
      : "Write one, with: problems: [<id>, <id>]";
    throw new UsageError(`${workspace.show(dirname(path))} has no contest.yaml.\n${advice}`);
  }
  const file = YamlFile.read(path, workspace.show(path));
  return file.interpret(
    contestSchema,
    ({ title = id, problems, scoring = "icpc", start, duration, freeze, penalty = USUAL_PENALTY_MS }) => {
      if (title.includes(UNREADABLE)) throw new ValueError(["title"], NOT_UTF8);
      if (duration === 0) throw new ValueError(["duration"], "The duration must be more than 0.");
      if (freeze && freeze > (duration ?? 0))
        throw new ValueError(
          ["freeze"],
          "The freeze is the last part of the contest, so it needs a duration that is at least as long.",
        );
      return {
        id,
        title,
        file: file.name,
        problems: problemsOf(workspace, problems, file),
        scoring,
        start: start === undefined ? undefined : startOf(start),
        durationMs: duration,
        freezeMs: freeze,
        penaltyMs: penalty,
      };
    },
    file.versionedData(contestSchema, CONTEST_VERSION),
  );
}
