// The names in Moodle's "Download all submissions".
import type { Owner } from "./owner.ts";

/** Moodle takes the underscores out of a name, and gives its default group no number. Without folders, the file's name follows. */
const PATH = /^(?<name>[^/]*?)(?:_(?<number>\d+))?__?assignsubmission_[a-z]+(?<gap>_?\/|_|$)(?<path>.*)$/s;
const ANONYMOUS = /^Participant(?: (\d+))?$/;
export const GROUP_WORD = "group|groupe|groep|grupa|grupo|grupp|gruppe|gruppo|team|équipe|equipo";
/** A surname may be such a word, so it must come first or have a label after it. */
const GROUP = new RegExp(
  String.raw`^(default )?(${GROUP_WORD})(?!\p{L})| (${GROUP_WORD}) ?(\d+| \p{L})$`,
  "iu",
);
/** Older versions give each member a copy, named by the group and then the member, with the member's own id. */
const MEMBER = /-(Participant|[^-\d]+ [^\d]+)$/;

export function isMoodlePath(path: string): boolean {
  return PATH.test(path);
}

/** Moodle splits the name at its underscores, takes the second part for the number, and passes over a hidden file. */
function feedbackPathOf(name: string, number: string | undefined, gap: string): string | undefined {
  const start = name.replace(/[\p{Cc}\p{Cf}_\\:*?"<>|]|^[.~]/gu, " ").trim();
  return number && `${start}_${number}_assignsubmission_file${gap || "/"}feedback.txt`;
}

/** Gives undefined for a path that is not Moodle's. */
export function moodleOwners(paths: readonly string[]): (Owner | undefined)[] {
  const found = paths.map((path) => PATH.exec(path)?.groups);
  const isGroup = (name: string): boolean => GROUP.test(name) && !MEMBER.test(name);
  const names = [...new Set(found.flatMap((parts) => parts?.name ?? []))];
  // A download holds only groups or only students, and a group may have any name.
  const areAllGroups = names.filter(isGroup).length > names.length / 2;
  const someGroup = names.find(isGroup);
  return found.map((parts) => {
    if (!parts) return undefined;
    const { name, gap, path } = parts;
    const anonymous = ANONYMOUS.exec(name);
    const number: string | undefined = parts.number ?? anonymous?.[1];
    const feedbackPath = feedbackPathOf(name, number, gap);
    if (anonymous && number)
      return { layout: "moodle", name: `Participant ${number}`, id: number, path, feedbackPath };
    // A group's number is no participant's id. In the worksheet it would find some other student.
    const id = areAllGroups || isGroup(name) ? undefined : number;
    const doubt =
      id !== undefined && someGroup !== undefined
        ? `${someGroup} seems to be a group. If the others are too, their ids are not those of Moodle's worksheet.`
        : undefined;
    return { layout: "moodle", name, number, id, isNameless: name === "", path, feedbackPath, doubt };
  });
}
