// Small models of what Moodle and Canvas do with an upload, and sheets as they write them.
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";

export const ENGLISH = {
  headers: [
    "Identifier",
    "Full name",
    "Email address",
    "Status",
    "Group",
    "Grade",
    "Maximum grade",
    "Grade can be changed",
    "Last modified (submission)",
    "Online text",
    "Last modified (grade)",
    "Feedback comments",
  ],
  participant: "Participant ",
  words: ["Submitted for grading", "Yes", "No"],
  decimalSign: ".",
};
export const GERMAN = {
  headers: [
    "ID",
    "Vollständiger Name",
    "E-Mail-Adresse",
    "Status",
    "Gruppe",
    "Bewertung",
    "Bestwertung",
    "Bewertung kann geändert werden",
    "Zuletzt geändert (Abgabe)",
    "Texteingabe online",
    "Zuletzt geändert (Bewertung)",
    "Feedback als Kommentar",
  ],
  participant: "Teilnehmer/in",
  words: ["Zur Bewertung abgegeben", "Ja", "Nein"],
  decimalSign: ",",
};
/** The judge knows none of these words. */
export const UNKNOWN = {
  headers: ENGLISH.headers.map((_, at) => `Ωω${"α".repeat(at)}`),
  participant: "Μέλος",
  words: ["Ββ", "Γγ", "Δδ"],
  decimalSign: ",",
};

/** A student is `{ id, name, group, grade, locked, text, comment }`. */
export function moodleWorksheet(students, { language = ENGLISH, maximum = "10.00", anonymous = false } = {}) {
  const [status, yes, no] = language.words;
  const rows = students.map(({ id, name, group, grade, locked, text, comment }) => [
    language.participant + id,
    name,
    `s${id}@example.org`,
    status,
    group,
    grade,
    maximum.replace(".", language.decimalSign),
    locked ? no : yes,
    "Monday, 1 March 2027, 9:00 AM",
    text,
    "-",
    comment,
  ]);
  const dropped = [...(anonymous ? [1, 2] : []), ...(students.some(({ group }) => group) ? [] : [4])];
  return stringify(
    [language.headers, ...rows].map((cells) => cells.filter((_, at) => !dropped.includes(at))),
    { bom: true },
  );
}

/** A student is `{ id, name, grades }`, and `columns` has each assignment's points. */
export function canvasGradebook(
  students,
  columns: Record<string, string> = { "Lab 1 (501)": "10.00" },
  posting = "Manual Posting",
) {
  const headers = Object.keys(columns);
  return stringify([
    [
      "Student",
      "ID",
      "SIS User ID",
      "SIS Login ID",
      "Section",
      "Notes",
      ...headers,
      "Labs Current Score (2027)",
      "Final Score",
    ],
    ["", "", "", "", "", "", ...headers.map(() => posting), "", ""],
    ["    Points Possible", "", "", "", "", "", ...Object.values(columns), "(read only)", "(read only)"],
    ...[...students, { id: 999, name: "Student, Test" }].map(({ id, name, grades = [] }) => [
      name,
      id,
      `00${id}`,
      `login${id}`,
      "A",
      "- a note",
      ...headers.map((_, at) => grades[at]),
      "50.00",
      "25.00",
    ]),
  ]);
}

/** PHP's reading, in which a backslash inside quotes protects the next character. */
function phpRecords(text) {
  const records = [[]];
  const cells = /(?:"((?:\\[^]|""|[^"\\])*)")?([^,\n]*)(,|\n|$)/gy;
  for (const [, quoted = "", rest, end] of text.matchAll(cells)) {
    records.at(-1).push(quoted.replace(/\\[^]|""/g, (pair) => (pair === '""' ? '"' : pair)) + rest);
    if (end === "") break;
    if (end === "\n") records.push([]);
  }
  return records;
}

/** Gives the marks that Moodle would store, by participant, with the upload form's defaults. */
export function moodleImport(csv, { language = ENGLISH, maximum = 10 } = {}) {
  const [header, ...rows] = phpRecords(
    csv
      .replace(/^\ufeff/, "")
      .replace(/\r\n?/g, "\n")
      .trim(),
  );
  if (rows.some(({ length }) => length !== header.length)) throw new Error("The number of columns varies.");
  const [id, grade, modified] = [0, 5, 10].map((at) => header.indexOf(language.headers[at]));
  if (Math.min(id, grade, modified) < 0) throw new Error("A column is missing.");
  return Object.fromEntries(
    rows
      .map((cells) => [
        cells[id].slice(language.participant.length),
        parseFloat(cells[grade].replace(language.decimalSign, ".")),
      ])
      .filter(([, mark]) => mark >= 0 && mark <= maximum),
  );
}

/** Gives the cells that Canvas would store, by the assignment's id and then the user's. */
export function canvasImport(csv) {
  const [header, ...rows]: string[][] = parse(csv);
  const idAt = header[0] === "LastName" ? 2 : 1;
  if (header[idAt] !== "ID" || (idAt === 1 && !header[0].includes("Student")))
    throw new Error("The header is invalid.");
  const students = rows.filter(
    (cells) =>
      !cells[0].includes("Points Possible") && !cells.every((cell) => /^(Manual Posting.*)?$/.test(cell)),
  );
  const valueOf = (cell) =>
    /^[\d.,]+$/.test(cell) ? Number(cell.replace(/[.,](?=.*[.,])/g, "").replace(",", ".")) : cell;
  return Object.fromEntries(
    header.flatMap((title, at) => {
      const id = /\((\d+)\)$/.exec(title)?.[1];
      const cells = students.filter((each) => each[at] !== "").map((each) => [each[idAt], valueOf(each[at])]);
      return id && !/(Current|Final) Score/.test(title) ? [[id, Object.fromEntries(cells)]] : [];
    }),
  );
}

/** Gives the number of the participant or the group to whom Moodle would give this file of a zip. */
export function moodleReceiver(path) {
  if (/^[.~]/.test(path.split("/").at(-1))) return undefined;
  return path
    .split("/")
    .map((part) => part.split("_"))
    .find(
      ([, id, kind, plugin]) => /^\d+$/.test(id) && kind === "assignsubmission" && plugin === "file",
    )?.[1];
}

/** Gives the user and the attachment, which must be theirs, to which Canvas would add this file of a zip. */
export function canvasReceiver(path) {
  const parts = path
    .split("/")
    .at(-1)
    .split("_")
    .filter((part) => part !== "LATE");
  const ids =
    parts[0] === "anon" ? parts.slice(1, 3) : parts.filter((part) => /^\d+$/.test(part)).slice(0, 2);
  return ids.length === 2 && !parts.at(-1).startsWith("link")
    ? `${parts[0] === "anon" ? "anon " : ""}${ids.join(" ")}`
    : undefined;
}
