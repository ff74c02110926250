// The names in Canvas's "Download Submissions", for an assignment and for a quiz.
import { groupBy, least } from "../../core/collections.ts";
import type { Owner } from "./owner.ts";

const FILE = String.raw`(?:(?<attachment>\d+)_(?<path>[^/]+)|(?<page>(?:text|link)\.html))$`;
const pattern = (source: string): RegExp => new RegExp(`^${source}`, "s");

const ANONYMOUS = pattern(`(?<late>LATE_)?(?<name>anon)_(?<id>[A-Za-z0-9]{5})_${FILE}`);
/** A quiz puts nothing between the name and the id. */
const QUIZ = pattern(String.raw`(?<name>[^/]*?)(?<gap>_?)(?<id>\d+)_(?<question>question_\d+)_${FILE}`);
const ASSIGNMENT = pattern(String.raw`(?<name>[^/]*?)(?<late>[_-](?:LATE|late))?_(?<id>\d+)_${FILE}`);
/** Canvas takes a number out of the middle of a name, but leaves one at its end, as in team_1. */
const NUMBERED = pattern(String.raw`(?<name>(?:(?!_\d+_|[_-](?:LATE|late)_)[^/])*_\d+)_(?<id>\d+)_${FILE}`);

/** One way to read a path. */
interface NameReading {
  readonly name: string;
  readonly id: string;
  readonly late: boolean;
  /** Canvas numbers all of its files in the order in which they came. A typed answer has no number. */
  readonly attachment?: string;
  readonly path: string;
  readonly question?: string;
  /** The name's own last digits may have run into the id. */
  readonly isJoined: boolean;
}

function read(path: string, form: RegExp): NameReading | undefined {
  const parts = form.exec(path)?.groups;
  if (!parts) return undefined;
  const { name, id, late, attachment, question, gap } = parts;
  return {
    name,
    id,
    late: Boolean(late),
    attachment,
    question,
    path: parts.path ?? parts.page,
    isJoined: gap === "",
  };
}

/** The likelier comes first. There are two where three numbers stand in a row. */
function readingsOf(path: string): NameReading[] {
  const [anonymous, quiz, plain, numbered] = [ANONYMOUS, QUIZ, ASSIGNMENT, NUMBERED].map((form) =>
    read(path, form),
  );
  if (anonymous) return [anonymous];
  // A student may call a file question_1_2_add.py.
  if (quiz && !(plain && plain.name.length < quiz.name.length)) return [quiz];
  if (!plain) return [];
  if (!numbered || hasLeadingZero(numbered)) return [plain];
  const isTeam = Number(plain.id) < 1000 && Number(numbered.attachment ?? Infinity) > Number(numbered.id);
  return hasLeadingZero(plain) ? [numbered] : isTeam ? [numbered, plain] : [plain, numbered];
}

function hasLeadingZero({ name, id, attachment = "" }: NameReading): boolean {
  return (name !== "anon" && /^0\d/.test(id)) || /^0\d/.test(attachment);
}

function isNear(a: string | undefined, b: string | undefined): boolean {
  return Math.abs(Number(a) / Number(b) - 1) < 0.1;
}

/** The rest of the class tells which of two readings is right. */
function settled(own: readonly NameReading[], all: readonly (readonly NameReading[])[]): NameReading {
  const others = all.filter((readings) => readings !== own);
  const sure = others.flatMap((readings) => (readings.length === 1 ? readings : []));
  const signs = [
    (reading: NameReading) => !sure.some(({ name, id }) => id === reading.id && name !== reading.name),
    // All the files of one hand-in have one name and id, and each has a number of its own.
    (reading: NameReading) =>
      others
        .flat()
        .some(
          ({ name, id, attachment }) =>
            name === reading.name && id === reading.id && attachment !== reading.attachment,
        ),
    // The hand-ins to one assignment come at about one time.
    (reading: NameReading) => sure.some(({ attachment }) => isNear(attachment, reading.attachment)),
  ];
  const telling = signs.find((sign) => own.filter(sign).length === 1);
  return own.find((reading) => telling?.(reading)) ?? own[0];
}

/** An id that is longer than most, and that ends as theirs are, begins with digits of the name. */
function unjoined(reading: NameReading, ids: readonly string[]): Pick<Owner, "name" | "id" | "doubt"> {
  const { name, id, isJoined } = reading;
  const [usual] = least(
    [...groupBy(ids, ({ length }) => length).values()].toSorted((a, b) => a[0].length - b[0].length),
    ({ length }) => -length,
  );
  const cut = id.length - usual[0].length;
  const end = id.slice(cut);
  if (
    !isJoined ||
    cut <= 0 ||
    end.startsWith("0") ||
    ids.includes(end) ||
    !usual.some((each) => isNear(end, each))
  )
    return { name, id };
  return {
    name: name + id.slice(0, cut),
    id: end,
    doubt: `Check that ${name + id.slice(0, cut)} has the id ${end}. In a quiz, Canvas writes the two as one word.`,
  };
}

/**
 * Canvas takes the first two numbers between underscores for the user and a file that they handed in. So it takes nothing
 * for a typed answer, nor for a quiz.
 */
function feedbackPathOf({ name, id, late, attachment, question }: NameReading): string | undefined {
  if (attachment === undefined || question !== undefined) return undefined;
  const end = `${id}_${attachment}_feedback.txt`;
  if (name === "anon" && id.length === 5) return `${late ? "LATE_" : ""}anon_${end}`;
  const start = name.replace(/[^\p{L}\p{M}\p{N}]/gu, "-").replace(/^(?=\d*$|anon$)/, "student");
  return `${start}_${late ? "LATE_" : ""}${end}`;
}

export function isCanvasPath(path: string): boolean {
  return readingsOf(path).length > 0;
}

/** Gives undefined for a path that is not Canvas's. */
export function canvasOwners(paths: readonly string[]): (Owner | undefined)[] {
  const all = paths.map(readingsOf);
  const readings = all.map((own) => (own.length > 1 ? settled(own, all) : own.at(0)));
  const ids = [...new Set(readings.flatMap((reading) => reading?.id ?? []))];
  const questions = new Set(readings.flatMap((reading) => reading?.question ?? []));
  return readings.map((reading) => {
    if (!reading) return undefined;
    const { name, id, doubt } = reading.isJoined ? unjoined(reading, ids) : { ...reading, doubt: undefined };
    const { late, question } = reading;
    // Each question is an exercise of its own.
    const path = question && questions.size > 1 ? `${question}/${reading.path}` : reading.path;
    return {
      layout: "canvas",
      name,
      number: id,
      id,
      isNameless: ["", "anon"].includes(name),
      late,
      path,
      feedbackPath: feedbackPathOf(reading),
      doubt,
    };
  });
}

/** Whether Canvas would write these numbers. */
export function hasCanvasNumbers(path: string): boolean {
  return !readingsOf(path).every(hasLeadingZero);
}

/** Canvas gives no two files one number. So it did not name hw_1_2_ann.py and hw_1_2_bob.py. */
export function shareOneNumber(paths: readonly string[]): boolean {
  const starts = paths.map((path) => {
    const reading = readingsOf(path).at(0);
    return reading && path.slice(0, -reading.path.length);
  });
  return starts.length > 1 && starts[0] !== undefined && new Set(starts).size === 1;
}

const SUFFIX = /(?<=.)-(?:\d+|[\da-f]{8}-[\da-f-]{27})(?=(?:\.[A-Za-z][A-Za-z\d]*)*\.[A-Za-z\d]*$|$)/;

/** Canvas adds -1 before the endings of a name that the student has used before. The student may also have chosen it. */
export function withoutCanvasSuffix(name: string): string {
  return name.replace(SUFFIX, "");
}
