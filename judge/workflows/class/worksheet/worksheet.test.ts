import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import {
  canvasGradebook,
  canvasImport,
  ENGLISH,
  GERMAN,
  moodleImport,
  moodleWorksheet,
  UNKNOWN,
} from "../../../../tests/upload-models.ts";
import { languagesWith } from "../../../languages/index.ts";
import { studentsOf } from "../students.ts";
import { fillWorksheet, scaled } from "./fill.ts";
import { openWorksheet } from "./worksheet.ts";

const SOURCE = {
  languages: languagesWith({ languages: [] }),
  isFunction: false,
  globs: [],
  name: "given",
  isZipped: false,
};

/** `scores` has each hand-in's score out of 100, by its path. "SKIP" is a 0 for which nothing was judged. */
async function fill(
  sheet,
  scores,
  {
    file = "sheet.csv",
    points = 100,
    ...hints
  }: Record<string, unknown> & { file?: string; points?: number } = {},
) {
  const uploads = Object.keys(scores).map((path) => ({
    path,
    size: 1,
    read: async () => Buffer.from("print(1)"),
    score: scores[path],
  }));
  const { students } = await studentsOf(uploads, SOURCE);
  const rows = students.map(({ student, uploads: [own] }) => ({ student, score: own["score"] }));
  const worksheet = openWorksheet(Buffer.from(sheet), file, students, {
    titles: ["Sum"],
    handIns: "given",
    ...hints,
  });
  const { csv, result } = fillWorksheet(
    worksheet,
    {
      name: "sum",
      title: "Sum",
      points,
      rows: rows.map((row) => (row.score === "SKIP" ? { ...row, score: 0 } : row)),
    },
    new Set(rows.filter(({ score }) => score === "SKIP").map(({ student }) => student)),
  );
  return { csv, ...result, warnings: worksheet.warnings };
}

const inMoodle = (scores) =>
  Object.fromEntries(
    Object.entries(scores).map(([who, score]) => [`${who}_assignsubmission_file/a.py`, score]),
  );
const inCanvas = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([who, score], at) => [`${who}_${9000 + at}_a.py`, score]));
const cellsOf = (csv): string[][] => parse(csv, { bom: true });
const namesIn = (list) => list.map(({ student }) => student);
const savedWith = (delimiter, csv, options = {}) =>
  stringify(cellsOf(csv), { delimiter, record_delimiter: "windows", ...options });

function encoded(page, text) {
  const bytes = Uint8Array.from({ length: 256 }, (_, at) => at);
  const letters = new TextDecoder(page).decode(bytes, { stream: true });
  return Buffer.from(
    Array.from(text, (letter: string) => letters.indexOf(letters.includes(letter) ? letter : "?")),
  );
}

const CLASS = [
  { id: 11, name: "Student Ä", comment: '- good, "so far";\n- but slow' },
  { id: 12, name: "Student O'B" },
  { id: 13, name: "Student Š" },
];
const HANDED = inMoodle({ "Student Ä_11": 100, "Student OB_12": 75 });
const COURSE = [
  { id: 41, name: "Ä, Student" },
  { id: 42, name: "O'B, Student" },
  { id: 43, name: "Š, Student" },
];
const SUBMITTED = inCanvas({ ästudent_41: 100, obstudent_LATE_42: 75 });

test.for([
  [100, 100, 10, 10],
  [99.9999, 100, 10, 9.99],
  [99.9999, 100, 0.07, 0.06],
  [99.9999, 100, 2.5, 2.49],
  [66.666667, 100, 10, 6.67],
  [29.999999, 60, 10, 5],
  [120, 100, 10, 10],
  [-5, 100, 10, 0],
])("%d of %d, out of %d, is %d", ([score, points, maximum, mark]) => {
  expect(scaled(score, points, maximum)).toBe(mark);
});

describe("Moodle", () => {
  test.for(Object.entries({ ENGLISH, GERMAN, UNKNOWN }))(
    "%s: only the marks change",
    async ([, language]) => {
      const { csv, missing } = await fill(moodleWorksheet(CLASS, { language }), HANDED);
      const grades = ["10.00", "7.50", ""].map((grade) => grade.replace(".", language.decimalSign));
      expect(cellsOf(csv)).toEqual(
        cellsOf(
          moodleWorksheet(
            CLASS.map((each, at) => ({ ...each, grade: grades[at] })),
            { language },
          ),
        ),
      );
      expect(moodleImport(csv, { language })).toEqual({ 11: 10, 12: 7.5 });
      expect(missing).toEqual([{ student: "Student Š", id: "13" }]);
    },
  );

  test.for(Object.entries({ ENGLISH, GERMAN, UNKNOWN }))(
    "%s: anonymous marking, and groups",
    async ([, language]) => {
      const marksOf = async (students, anonymous, scores) =>
        moodleImport((await fill(moodleWorksheet(students, { language, anonymous }), inMoodle(scores))).csv, {
          language,
        });
      const word = language.participant.replace(/[ /]/g, "");
      expect(await marksOf(CLASS, true, { [`${word}_12`]: 50 })).toEqual({ 12: 5 });
      const unveiled = CLASS.map(({ id, name }) => ({ id, name: `${word} ${id} (${name})` }));
      expect(await marksOf(unveiled, false, { [`${word}_12`]: 50 })).toEqual({ 12: 5 });
      // Each group's number is that of somebody in another.
      const groups = ["R&D_1.1", "R&D_1.1", "RD 11", "Default group"].map((group, at) => ({
        id: 11 + at,
        name: `Student ${at}`,
        group,
      }));
      for (const anonymous of [false, true])
        expect(
          await marksOf(groups, anonymous, {
            "RD 1.1_13": 50,
            "RD 11_11": 20,
            "Default group": 10,
            Gone_14: 90,
          }),
        ).toEqual({ 11: 5, 12: 5, 13: 2, 14: 1 });
      expect(await marksOf(groups, false, { "RD 11-Student 2_13": 30 })).toEqual({ 13: 3 });
    },
  );

  test("a mark that is locked, or that the judge has no better one for, stays", async () => {
    const students = [
      { grade: "1.00", locked: true },
      { grade: "2.00" },
      { grade: "3.00" },
      { grade: "4.00" },
      { grade: "5.00" },
      {},
      {},
      {},
    ].map((own, at) => ({ id: at + 1, name: `S${at + 1}`, ...own }));
    const scores = inMoodle({ S1_1: 90, S2_2: null, S3_3: "SKIP", S4_4: 90, S6_6: "SKIP", S7_7: null });
    const { csv, kept, marks, missing } = await fill(moodleWorksheet(students), {
      ...scores,
      "S8_8_assignsubmission_file/": "SKIP",
    });
    expect(moodleImport(csv)).toEqual({ 1: 1, 2: 2, 3: 3, 4: 9, 5: 5, 6: 0 });
    expect([namesIn(kept), namesIn(missing)]).toEqual([
      ["S1", "S2", "S3", "S7"],
      ["S5", "S8"],
    ]);
    expect(marks).toEqual([
      { student: "S4", id: "4", mark: 9, was: "4.00" },
      { student: "S6", id: "6", mark: 0, unjudged: true },
    ]);
  });

  test("namesakes go by their ids, and an id under another name is no match", async () => {
    const students = ["Student A", "Student A", "Student B", "Student C"].map((name, at) => ({
      id: 11 + at,
      name,
    }));
    const scores = inMoodle({
      "Student A_12": 20,
      "Student A_11": 10,
      "Student X_13": 30,
      "Student C_15": 40,
      "Student Y_16": 50,
    });
    const { csv, warnings, missing } = await fill(moodleWorksheet(students), scores);
    expect(moodleImport(csv)).toEqual({ 11: 1, 12: 2 });
    expect(warnings).toEqual([
      "Student C gets no mark in sheet.csv: the hand-in has the id 15, and the row of that name has 14.",
      "Student X gets no mark in sheet.csv: the row with the id 13 is that of Student B.",
      "Student Y gets no mark in sheet.csv: no row has this student.",
    ]);
    expect(namesIn(missing)).toEqual(["Student B"]);
  });

  test("groups are the same in every assignment, so the files' names are compared", async () => {
    const given = [moodleWorksheet([{ id: 1, name: "S", group: "Owls" }]), inMoodle({ Owls_7: 50 })] as const;
    const file = "in/Grades-CS1-Lab 1-81.csv";
    await expect(fill(...given, { file, handIns: "CS1-Lab 2-82" })).rejects.toThrow("another assignment");
    expect((await fill(...given, { file, handIns: "CS1-Lab 1-81 (1)" })).marks).toHaveLength(1);
  });

  test("what a student typed stays text, and does not break the import", async () => {
    const students = [
      { id: 1, name: "=1+1", text: '@x puts("a\\", b");' },
      { id: 2, name: "'=2+2", comment: "- fine" },
    ];
    const { csv } = await fill(moodleWorksheet(students), inMoodle({ "=1+1_1": 10, "=2+2_2": 20 }));
    expect(() => moodleImport(moodleWorksheet(students))).toThrow("columns");
    expect(moodleImport(csv)).toEqual({ 1: 1, 2: 2 });
    expect(
      cellsOf(csv)
        .flat()
        .filter((cell) => /^'?[=@-]/.test(cell)),
    ).toEqual(["'=1+1", `'@x puts("a\\ ", b");`, "-", "'=2+2", "-", "- fine"]);
  });

  test("a comma that Excel put into an English sheet costs nobody a part of their mark", async () => {
    const sheet = moodleWorksheet([...CLASS.slice(0, 2), { ...CLASS[2], grade: "2,5" }], {
      maximum: "10,00",
    });
    expect(moodleImport((await fill(savedWith(";", sheet), HANDED)).csv)).toEqual({
      11: 10,
      12: 7.5,
      13: 2.5,
    });
  });
});

describe("Canvas", () => {
  const COLUMNS = {
    "Lab 1 (501)": "10.00",
    "Pre Lab 1 (502)": "20.00",
    "Sum (503)": "1,000.00",
    "Sum quiz (504)": "5",
    "Survey (505)": "0.00",
  };

  test("only the marks change", async () => {
    const { csv, missing } = await fill(canvasGradebook(COURSE), SUBMITTED);
    expect(cellsOf(csv)).toEqual(
      cellsOf(canvasGradebook(COURSE.map((each, at) => ({ ...each, grades: [["10.00", "7.50"][at]] })))),
    );
    expect(canvasImport(csv)).toEqual({ 501: { 41: 10, 42: 7.5 } });
    expect(namesIn(missing)).toEqual(["Š, Student"]);
  });

  test.for([
    [{}, 503, 750],
    [{ titles: ["x"], handIns: "CS1-Lab_1_submissions" }, 501, 7.5],
    [{ titles: ["x"], handIns: "CS1-Pre_Lab_1_submissions (2)" }, 502, 15],
    [{ column: "lab 1" }, 501, 7.5],
    [{ column: "Sum quiz (504)" }, 504, 3.75],
    [{ column: "502" }, 502, 15],
  ] as const)("%j tells the column %d", async ([hints, id, mark]) => {
    const { csv } = await fill(canvasGradebook(COURSE, COLUMNS), inCanvas({ obstudent_42: 75 }), hints);
    expect(canvasImport(csv)).toEqual({ 501: {}, 502: {}, 503: {}, 504: {}, 505: {}, [id]: { 42: mark } });
  });

  test.for([
    [{ titles: ["Lab"] }, /no column called "Lab".\n.*--column.*"Lab 1 \(501\)".*"Survey \(505\)"\.$/],
    [{ handIns: "lab1" }, /several columns.*\n.*: "Sum \(503\)", "Lab 1 \(501\)"\.$/],
    [{ column: "Final Score" }, /no column called/],
    [{ column: "Survey" }, /worth no points/],
  ] as const)("%j is refused", async ([hints, message]) => {
    await expect(fill(canvasGradebook(COURSE, COLUMNS), SUBMITTED, hints)).rejects.toThrow(message);
  });

  test("the only column is not taken where it may be another week's", async () => {
    const marked = canvasGradebook(COURSE.map((each) => ({ ...each, grades: ["5.00"] })));
    await expect(fill(marked, SUBMITTED)).rejects.toThrow("Give --column");
    await expect(fill(canvasGradebook(COURSE), SUBMITTED, { titles: ["lab-2"] })).rejects.toThrow(
      "Give --column",
    );
    expect((await fill(marked, SUBMITTED, { titles: ["lab-1"] })).marks).toHaveLength(2);
  });

  test("a class with nothing to judge gets no sheet of zeros", async () => {
    const nothing = inCanvas({ astudent_41: "SKIP", obstudent_42: "SKIP" });
    await expect(fill(canvasGradebook(COURSE), nothing)).rejects.toThrow("every mark would be 0");
  });

  test("who is excused, or was not given the assignment, stays so", async () => {
    const { csv, kept } = await fill(
      canvasGradebook(COURSE.map((each, at) => ({ ...each, grades: [["EX", "N/A", "3.00"][at]] }))),
      SUBMITTED,
    );
    expect(canvasImport(csv)).toEqual({ 501: { 41: "EX", 42: "N/A", 43: 3 } });
    expect(kept).toHaveLength(2);
  });

  test("names are found in two columns, in either order, and as a quiz has them", async () => {
    const sheet =
      "LastName,FirstName,ID,SIS Login ID,Section,Lab (5)\n    Points Possible,,,,,10\nBär,Student,41,a,A,\nC,Student,42,b,A,\n";
    for (const scores of [
      inCanvas({ bärstudent_41: 10, studentc_42: 20 }),
      inCanvas({ br_student41_question_7: 10, c_student42_question_7: 20 }),
    ])
      expect(canvasImport((await fill(sheet, scores)).csv)).toEqual({ 5: { 41: 1, 42: 2 } });
  });

  test("Canvas's own guard stays, unless the name breaks out of it", async () => {
    const names = ['="=a"', '="=b"&c&""', "+d"];
    const { csv, marks } = await fill(
      canvasGradebook(names.map((name, at) => ({ id: 41 + at, name }))),
      inCanvas({ a_41: 10, bc_42: 20, d_43: 30 }),
    );
    expect(
      cellsOf(csv)
        .slice(3, 6)
        .map(([name]) => name),
    ).toEqual([names[0], `'${names[1]}`, "'+d"]);
    expect(marks).toHaveLength(3);
  });
});

test("a plain folder goes by whole names, logins and addresses, and never by a guess", async () => {
  const names = [
    "Student A",
    "Student B",
    "Student Ç",
    "Student D",
    "Student D",
    "Student É",
    "Student E",
    "Student F",
    "Student Ö",
    "Student O",
    "Student Gg",
  ];
  const sheet = moodleWorksheet(names.map((name, at) => ({ id: at + 1, name })));
  const scores = {
    a_student: 10,
    s2: 20,
    "student-c": 30,
    "Student D": 40,
    "Student É": 60,
    "Student E": 70,
    "Student F": 80,
    s8: 80,
    "Student O": 90,
    "Student G": 90,
  };
  const { csv, unmatched } = await fill(
    sheet,
    Object.fromEntries(Object.entries(scores).map(([name, score]) => [`${name}/a.py`, score])),
  );
  expect(moodleImport(csv)).toEqual({ 1: 1, 2: 2, 3: 3, 6: 6, 7: 7 });
  expect(namesIn(unmatched)).toEqual(["s8", "Student D", "Student F", "Student G", "Student O"]);
  const byLogin = await fill(canvasGradebook(COURSE), { "login41.py": 10, "Student O'B.py": 20 });
  expect(canvasImport(byLogin.csv)).toEqual({ 501: { 41: 1, 42: 2 } });
});

describe("a sheet that was saved again", () => {
  const SAVED = {
    "with semicolons and no mark": (csv) => savedWith(";", csv),
    "with every cell quoted": (csv) => savedWith(";", csv, { quoted: true, quoted_empty: true, bom: true }),
    "as UTF-16 with tabs": (csv) => Buffer.from(`\ufeff${savedWith("\t", csv)}`, "utf16le"),
    "in a code page": (csv) => encoded("windows-1252", savedWith(";", csv)),
    "with a title and empty rows": (csv) =>
      `sep=;\nMarks, week 1, room 2, final;;;\n\n${savedWith(";", csv)};;;;\r\n\r\n`,
    "with empty columns": (csv) => stringify(cellsOf(csv).map((cells) => [...cells, "", ""])),
  };
  const SHEETS = [
    [moodleWorksheet(CLASS), HANDED],
    [moodleWorksheet(CLASS, { language: GERMAN }), HANDED],
    [canvasGradebook(COURSE), SUBMITTED],
  ];

  test.for(Object.entries(SAVED))("%s gives the same", async ([, save]) => {
    for (const [sheet, scores] of SHEETS)
      expect((await fill(save(sheet), scores)).csv).toBe((await fill(sheet, scores)).csv);
  });

  test.for([
    ["windows-1250", "Student Ř"],
    ["windows-1251", "Студент А"],
    ["macintosh", "Student Ü"],
  ])("in %s is refused, and does not damage %s", async ([page, name]) => {
    const sheet = encoded(page, savedWith(",", moodleWorksheet([{ id: 1, name }])));
    await expect(fill(sheet, inMoodle({ [`${name}_1`]: 50 }))).rejects.toThrow("Save it as CSV UTF-8");
  });

  test.for([
    ["Student Ł", "Student L"],
    ["Student Ř", "Student R"],
    ["Student 甲乙", "Student ??"],
    ["Student é", "Student Ã©"],
  ])("in which %s became %s still finds that id", async ([own, name]) => {
    expect(
      (await fill(moodleWorksheet([{ id: 1, name }]), inMoodle({ [`${own}_1`]: 50 }))).marks,
    ).toHaveLength(1);
  });
});

test.for([
  [
    "another assignment",
    moodleWorksheet(CLASS.map((each) => ({ ...each, id: each.id + 20 }))),
    HANDED,
    /another assignment[^]*Student Ä: the hand-in has the id 11, and the row of that name has 31/,
  ],
  [
    "another class",
    moodleWorksheet(CLASS.map(({ id }) => ({ id, name: `Other ${id}` }))),
    HANDED,
    /another assignment or class/,
  ],
  ["the other system", canvasGradebook(COURSE), HANDED, /is from Moodle, and the sheet from Canvas/],
  [
    "a scale",
    moodleWorksheet(CLASS, { maximum: "Fail\nPass" }).replace("Maximum grade", "Scale"),
    HANDED,
    /on a scale/,
  ],
  [
    "anonymous hand-ins",
    canvasGradebook([{ id: 12345, name: "Anon" }]),
    inCanvas({ anon_12345: 1 }),
    /anonymous ids/,
  ],
  [
    "an anonymous column",
    canvasGradebook(COURSE, undefined, "Manual Posting (scores hidden from instructors)"),
    SUBMITTED,
    /while it is anonymous/,
  ],
  ["no points", canvasGradebook(COURSE).replace(/ +Points.*\n/, ""), SUBMITTED, /no row "Points Possible"/],
  [
    "a row too wide",
    canvasGradebook(COURSE).replace('"Ä, Student"', "Ä, Student"),
    SUBMITTED,
    /Row 4 .* more cells/,
  ],
  ["a file cut short", moodleWorksheet(CLASS).replace(/but slow[^]*/, ""), HANDED, /cut short/],
  ["points that are 1 or 1000", canvasGradebook(COURSE, { "Sum (5)": "1,000" }), SUBMITTED, /two ways/],
  [
    "moved columns",
    stringify(cellsOf(canvasGradebook(COURSE)).map((cells) => cells.toReversed())),
    SUBMITTED,
    /have been moved/,
  ],
  [
    "a name with another letter",
    moodleWorksheet([{ id: 11, name: "Student B" }]),
    HANDED,
    /that of Student B/,
  ],
  ["a workbook", "PK\x03\x04", HANDED, /workbook/],
  ["an empty file", "", HANDED, /neither/],
  ["some other table", "student,id,file,score\na,1,a.py,5\n", HANDED, /neither/],
] as const)("%s is refused", async ([, sheet, scores, message]) => {
  await expect(fill(sheet, scores)).rejects.toThrow(message);
});
