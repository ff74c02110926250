import { zipSync } from "fflate";
import { READ, SUM } from "./support.ts";

export const WRONG = `${READ}console.log(numbers[0] > 5 ? 0 : numbers[0] + numbers[1]);\n`;
export const CURRENT = "problem_format_version: 2025-09\nname: Sum\n";
export const LIMIT = "limits: { time_limit: 5 }\n";

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

/** Gives a package that adds two numbers. A file whose content is undefined is left out. */
export function packageFiles(changes = {}) {
  const files = {
    "problem.yaml": CURRENT + LIMIT,
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/a/1.in": "2 2\n",
    "data/secret/a/1.ans": "4\n",
    "data/secret/b/1.in": "7 2\n",
    "data/secret/b/1.ans": "9\n",
    "submissions/accepted/sum.js": SUM,
    ...changes,
  };
  return Object.fromEntries(Object.entries(files).filter(([, content]) => content !== undefined));
}

export const sumPackage = (changes = {}) => inFolder("sum", packageFiles(changes));

/** Gives the least that a Polygon package may be. `more` goes into its problem.xml. */
export const polygonFiles = (name, tests = "<test/>", more = "") => ({
  "problem.xml": `<problem short-name="${name}" url="https://polygon.example/p/ann/${name}"><judging><testset name="tests">
    <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><tests>${tests}</tests>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  </testset></judging>${more}
  <assets><solutions><solution tag="main"><source path="solutions/sum.js"/></solution></solutions></assets></problem>`,
  "tests/01": "1 2\n",
  "tests/01.a": "3\n",
  "solutions/sum.js": SUM,
});

export const zip = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text as string)])),
  );

export const outcomes = ({ solutions }) =>
  Object.fromEntries(
    solutions.map(({ name, verdict, score }) => [name.replace(/\.\w+$/, ""), [verdict, score]]),
  );

/** Gives what an export must keep: each solution's verdict and score, and the bytes of the cases. */
export async function meaningOf(folder, id) {
  const { exitCode, ...result } = await folder.json(`${id} --all`);
  await folder.judge(`cases ${id} --out ${id}-cases`);
  const inputs = folder.files(`${id}-cases`).filter((file) => file.endsWith(".in"));
  // A package holds a case once for each group that it is in.
  const cases = [...new Set(inputs.map((file) => folder.read(`${id}-cases/${file}`)))].sort((a, b) =>
    String(a).localeCompare(String(b)),
  );
  return { exitCode, outcomes: outcomes(result), cases };
}

/** The problem `id`, exported and imported again, is called `again`. */
export async function roundTrip(folder, id) {
  await folder.judge(`export ${id} --out again`);
  await folder.judge("import again");
  return meaningOf(folder, "again");
}
