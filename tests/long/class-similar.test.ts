// These tests run judge grade --similar. judge/similarity/ has the tests of what counts as alike.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { disguised, madeUpProgram } from "../../scripts/bench/made-up-programs.ts";
import { course, RIGHT, SANDBOX, zip } from "../class-support.ts";
import { needsPrograms, utf16, workspaces } from "../support.ts";

const workspace = workspaces();
const GRADE = `grade p class --similar${SANDBOX}`;
const program = (...seeds) => madeUpProgram(...seeds) + RIGHT;
const groupsIn = ({ likeness }) => likeness.groups.map(({ students }) => students);

test("a copy is shown to the teacher alone, and changes no mark", async (context) => {
  needsPrograms(context, "python3");
  const folder = workspace(
    course({
      "class/student-a.py": program(1, 2),
      "class/student-<b>/main.py": `import parts  # </pre><script>\n${disguised(program(2))}`,
      "class/student-<b>/parts.py": disguised(madeUpProgram(1)),
      "class/student-c.py": program(3, 4),
      "class/student-d.py": `${program(3, 4)}if (:\n`,
      "class/student-e.py": program(5, 6),
      "class/student-f.py": RIGHT,
      "class/student-g/notes.txt": "",
    }),
  );
  const { stdout } = await folder.judge(`${GRADE} --html page.html --feedback back`);
  expect(stdout).toMatch(
    /alike:\n( +9\d% +student-(<b> and student-a|c and student-d)\n){2}This is a reason to look/,
  );
  expect(stdout).toMatch(/1 of 6 programs is too short to tell.*: student-f\./);

  const page = folder.read("page.html").split("Hand-ins that are alike")[1];
  expect(page).toContain("student-&lt;b&gt; and student-a");
  expect(page).toContain("<span>import parts  # &lt;/pre&gt;&lt;script&gt;</span>");
  expect(page).toMatch(/<h4>parts\.py<\/h4>[^]*?<mark>\t+\w/);
  for (const name of readdirSync(join(folder.root, "back")))
    expect(folder.read(`back/${name}`)).not.toMatch(/alike|similar|too short/i);

  const { similar, likeness, ...rest } = JSON.parse((await folder.judge(`${GRADE} --json`)).stdout);
  expect(similar.map(({ standsOut }) => standsOut)).toEqual([true, true, false, false, false, false]);
  const shares = similar.map(({ share }) => share);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(likeness).toMatchObject({ compared: 6, tooShort: ["student-f"], tooLong: [] });
  const plain = JSON.parse((await folder.judge(`grade p class --json${SANDBOX}`)).stdout);
  const marksIn = ({ submissions }) =>
    submissions.map(({ student, verdict, score }) => [student, verdict, score]);
  expect(marksIn(rest)).toEqual(marksIn(plain));
  expect(plain).not.toHaveProperty("similar");
});

test("starter code may be files, a folder or a zip, however it was saved", async (context) => {
  needsPrograms(context, "python3");
  const [one, two] = [madeUpProgram(1, 2), madeUpProgram(3, 4)];
  const folder = workspace(
    course({
      "class/student-a.py": one + two + program(5),
      "class/student-b.py": one + two + program(6),
      "class/student-c.py": program(7),
      "given/one.py": utf16(one.replaceAll("\n", "\r\n")),
      "given/more/two.py": two,
      "given/README.md": "Start here.",
      "given.zip": zip({ "sheet/one.py": one, "sheet/two.py": two }),
      "broken.zip": "This is no zip.",
    }),
  );
  const groupsWith = async (flags) =>
    groupsIn(JSON.parse((await folder.judge(`${GRADE} --json${flags}`)).stdout));
  expect(await groupsWith("")).toEqual([["student-a", "student-b"]]);
  for (const paths of ["given", "given.zip", "given/one.py --starter given/more/two.py"])
    expect(await groupsWith(` --starter ${paths}`)).toEqual([]);

  for (const [path, cause] of [
    ["missing", "There is no file or folder at missing"],
    ["given/README.md", "holds no source"],
    ["broken.zip", "broken.zip cannot be read"],
  ])
    expect(await folder.judge(`${GRADE} --starter ${path}`)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
});

test("those who all wrote the same line are not named", async (context) => {
  needsPrograms(context, "python3");
  const folder = workspace(course({ "class/student-a.py": RIGHT, "class/student-b.py": RIGHT }));
  const { stdout } = await folder.judge(GRADE);
  expect(stdout).toContain("The programs are too short to tell");
  expect(stdout).not.toContain("alike");
});
