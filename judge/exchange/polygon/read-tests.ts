import { basename } from "node:path";
import { memoised } from "../../core/collections.ts";
import { parseWhole } from "../../core/numbers.ts";
import { quote } from "../../core/visible.ts";
import { isFileName, MOST_CASES } from "../../problem/schema.ts";
import { stemOf } from "../../store/paths.ts";
import { sizeOf } from "../draft.ts";
import { mustRun } from "../package-programs.ts";
import type { JudgedSample } from "../shown-samples.ts";
import { sourceOf, takeProgram } from "./read-programs.ts";
import { pathIn, pointsOf, type PolygonReading } from "./reading.ts";
import { elementsAt, faultAt, requiredAt, type XmlElement } from "./xml.ts";

export interface Test {
  /** What reports call it. */
  readonly name: string;
  readonly group: string;
  readonly points: number;
  /** It is undefined if the package has no answer for it. */
  readonly answerBytes: number | undefined;
  /** Its entry under `generated`, where the package lacks its input. */
  readonly generated?: object;
  /** It is set for a test that the statement shows. */
  readonly sample?: JudgedSample;
}

export function wholeIn(element: XmlElement, what: string, least: number, most: number): number {
  const value = parseWhole(element.text, least, most);
  if (value !== undefined) return value;
  throw faultAt(
    element,
    `${quote(element.text)} is no ${what}.\nWrite a whole number from ${least} to ${most}.`,
  );
}

/** Makes paths from a pattern such as tests/%02d. */
function pathsBy(testset: XmlElement, key: string): (index: number) => string {
  const element = requiredAt(testset, key);
  const pattern = pathIn(element, element.text);
  const number = /%(\d\d?)?d/;
  if (!number.test(pattern))
    throw faultAt(element, `${quote(pattern)} has no place for a test's number.\nWrite it like tests/%02d.`);
  return (index) => pattern.replace(number, (_, width = "") => String(index).padStart(Number(width), "0"));
}

/** A package's own scripts give the line to a shell, so quotes make one word. */
function wordsIn(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** Gives the keys of the group that makes a test. */
function generating(reading: PolygonReading): (test: XmlElement) => Promise<object> {
  const executables = elementsAt(reading.problem, "files/executables/executable");
  const programFor = memoised(async (executable: XmlElement) => {
    const source = sourceOf(reading, executable);
    await mustRun(reading.services, source.path, source.entry, "Tests");
    return takeProgram(reading, source);
  });
  return async (test) => {
    const [name = "", ...args] = wordsIn(test.attributes.get("cmd") ?? "");
    const executable = executables.find((each) =>
      elementsAt(each, "source").some((source) =>
        [stemOf(pathIn(source)), basename(pathIn(source))].includes(name),
      ),
    );
    if (!executable)
      throw faultAt(
        test,
        `The package has no generator called ${quote(name)}.\nDownload the full package, which has every test.`,
      );
    const file = test.attributes.get("from-file");
    if (file !== undefined && !isFileName(file))
      throw faultAt(test, `${quote(file)} is no file's name.\nMend it.`);
    return { ...(await programFor(executable)), args: args.length > 0 ? args : undefined, seed: false, file };
  };
}

/** Adds the tests that the package has as files. Those are what Polygon judged by, so they come before a generator. */
export async function readTests(reading: PolygonReading, testset: XmlElement): Promise<Test[]> {
  const { tree, draft } = reading;
  const listed = elementsAt(testset, "tests/test");
  const stated = elementsAt(testset, "test-count").map((each) =>
    wholeIn(each, "number of tests", 0, MOST_CASES),
  );
  const count = Math.max(listed.length, ...stated);
  if (count === 0)
    throw faultAt(testset, "The package has no tests.\nAdd some in Polygon, and build it again.");
  const [inputOf, answerOf] = ["input", "answer"].map((kind) => pathsBy(testset, `${kind}-path-pattern`));
  const generatorOf = generating(reading);
  const tests: Test[] = [];
  for (let index = 1; index <= count; index++) {
    const test = listed.at(index - 1) ?? { ...testset, attributes: new Map<string, string>() };
    const number = String(index).padStart(Math.max(2, String(count).length), "0");
    const facts = { group: test.attributes.get("group") ?? "", points: pointsOf(test) ?? 0 };
    const isSample = test.attributes.get("sample") === "true";
    if (tree.has(inputOf(index))) {
      const input = tree.use(inputOf(index));
      const answer = tree.has(answerOf(index)) ? tree.use(answerOf(index)) : undefined;
      // In problem.yaml a sample is known by its place, which must then be its number.
      const add = isSample && draft.samples.length === index - 1 ? "addSample" : "addCase";
      const name = draft[add](isSample ? `sample/${number}` : number, input, answer);
      const answerBytes = answer === undefined ? undefined : sizeOf(answer);
      tests.push({ ...facts, name, answerBytes, sample: isSample ? { name, input, answer } : undefined });
    } else if (test.attributes.has("cmd")) {
      const generated = { name: number, ...(await generatorOf(test)) };
      const name = `generated/${number}-1`;
      tests.push({
        ...facts,
        name,
        answerBytes: undefined,
        generated,
        sample: isSample ? { name } : undefined,
      });
    } else
      throw faultAt(
        test,
        `Test ${index} is not generated, and the package has no ${inputOf(index)}.\nDownload it again, or add the file.`,
      );
  }
  return tests;
}
