// Reads the files of BAPCtools, DOMjudge and the ICPC's contest package, in their newer and older spellings.
import * as z from "zod/mini";
import { UsageError } from "../../core/errors.ts";
import { amount, parsed } from "../../core/schema.ts";
import { readYamlFile, type PackageFiles } from "../icpc/package-yaml.ts";
import { positive } from "../icpc/read-metadata.ts";
import type { Remarker } from "../remarks.ts";
import { CONTEST_FILES, LIST_FILES, type ListedProblem, type Listing } from "./listing.ts";
import { lengthText, parseLength, parseStart } from "./times.ts";

const text = z.optional(z.string());
const names = z.optional(z.union([z.string(), z.record(z.string(), z.string())]));
// YAML 1.1 reads 5:00:00 as a count of seconds, and a tool may write that back.
const length = z.optional(parsed("", "a length of time such as 5:00:00", (typed) => parseLength(typed, 1)));
const penalty = z.optional(
  parsed("", "a number of minutes, or a time such as 0:20:00", (typed) => parseLength(typed, 60)),
);
const start = z.optional(parsed("", "a date and a time such as 2027-03-01T10:00:00+01:00", parseStart));
const scoreboard = z.optional(z.enum(["pass-fail", "score"]));

const problemSchema = z.object({
  id: text,
  "short-name": text,
  label: text,
  letter: text,
  name: names,
  ordinal: z.optional(amount("", "1")),
  time_limit: positive,
  memory_limit: positive,
  max_score: z.optional(amount("", "100")),
});
const problemsSchema = z.array(problemSchema);
const listSchema = z.union([problemsSchema, z.object({ problems: z.optional(problemsSchema) })]);

const contestSchema = z.object({
  // The folder gives the id.
  id: text,
  short_name: text,
  "short-name": text,
  name: text,
  formal_name: text,
  title: text,
  start_time: start,
  "start-time": start,
  duration: length,
  scoreboard_freeze_duration: length,
  "scoreboard-freeze-duration": length,
  "scoreboard-freeze-length": length,
  // These two count from the start.
  "scoreboard-freeze": length,
  freeze: length,
  penalty_time: penalty,
  "penalty-time": penalty,
  penalty,
  scoreboard_type: scoreboard,
  "scoreboard-type": scoreboard,
  problems: z.optional(problemsSchema),
});

function rulesOf(written: z.output<typeof contestSchema>, file: string, remark: Remarker): Listing["rules"] {
  const { duration = 0 } = written;
  const begins = written.start_time ?? written["start-time"];
  if (begins?.hasZone === false) remark(file, "its start has no time zone, so it is taken as UTC");
  const freeze =
    written.scoreboard_freeze_duration ??
    written["scoreboard-freeze-duration"] ??
    written["scoreboard-freeze-length"] ??
    duration - (written["scoreboard-freeze"] ?? written.freeze ?? duration);
  const isFreezeSound = freeze >= 0 && freeze <= duration;
  if (!isFreezeSound) remark(file, "its freeze does not lie within its duration, so it is left out");
  const type = written.scoreboard_type ?? written["scoreboard-type"];
  const cost =
    type === "score" ? undefined : (written.penalty_time ?? written["penalty-time"] ?? written.penalty);
  return {
    title: written.name ?? written.formal_name ?? written.title,
    scoring: type && (type === "score" ? "points" : "icpc"),
    start: begins?.start,
    duration: duration > 0 ? lengthText(duration) : undefined,
    freeze: isFreezeSound && freeze > 0 ? lengthText(freeze) : undefined,
    penalty: cost === undefined ? undefined : lengthText(cost),
  };
}

export function readIcpcListing(tree: PackageFiles, remark: Remarker): Listing {
  const contestFile = CONTEST_FILES.find((file) => tree.has(file)) ?? CONTEST_FILES[0];
  const listFile = LIST_FILES.find((file) => tree.has(file)) ?? LIST_FILES[0];
  const contest = readYamlFile({ tree, remark }, contestFile, contestSchema);
  const list = readYamlFile({ tree, remark }, listFile, listSchema);
  const own = Array.isArray(list.data) ? list.data : list.data.problems;
  const { yaml } = own ? list : contest;
  const entries = (own ?? contest.data.problems ?? []).map((entry, at) => ({
    ...entry,
    place: yaml.place(Array.isArray(list.data) ? [at] : ["problems", at]),
  }));
  const isNumbered = entries.every(({ ordinal }) => ordinal !== undefined);
  const problems = entries
    .toSorted((a, b) => (isNumbered ? Number(a.ordinal) - Number(b.ordinal) : 0))
    .map((entry): ListedProblem => {
      const { label = entry.letter, place } = entry;
      const name = entry.id ?? entry["short-name"] ?? label;
      if (name === undefined)
        throw new UsageError("This problem has no id.\nGive it the name of its folder or zip.", place);
      const title =
        typeof entry.name === "object" ? (entry.name.en ?? Object.values(entry.name).at(0)) : entry.name;
      return {
        name,
        label,
        place,
        title,
        points: entry.max_score,
        seconds: entry.time_limit,
        memoryMiB: entry.memory_limit,
      };
    });
  return {
    files: [yaml.name, contestFile, listFile].filter((file) => tree.has(file)),
    rules: rulesOf(contest.data, contestFile, remark),
    problems,
  };
}
