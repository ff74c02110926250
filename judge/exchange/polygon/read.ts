import { maxOf } from "../../core/collections.ts";
import { listNames } from "../../core/names.ts";
import { GIB, MIB } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import { warn, type FileServices } from "../../grade/services.ts";
import { DEFAULT_LIMITS } from "../../problem/problem.ts";
import { isFileName, MOST_TIME_MS } from "../../problem/schema.ts";
import { limitText } from "../../problem/write-spec.ts";
import { YamlFile } from "../../problem/yaml-file.ts";
import { totalPoints } from "../../verdict/score.ts";
import { withOverrides, withoutEmptyLists } from "../case-rules.ts";
import type { Draft } from "../draft.ts";
import { missingFor, mustRun } from "../package-programs.ts";
import type { SourceTree } from "../source-tree.ts";
import { readExamples, readProperties } from "./read-examples.ts";
import { readAttachments, readScript } from "./read-extras.ts";
import { readGroups } from "./read-groups.ts";
import { copySources, cppStandards, givesPoints, sourceOf, takeProgram } from "./read-programs.ts";
import { readSolutions, type TakenSolution } from "./read-solutions.ts";
import { readTests, wholeIn, type Test } from "./read-tests.ts";
import { pathIn, type PolygonReading } from "./reading.ts";
import { elementsAt, faultAt, parseXml, requiredAt, type XmlElement } from "./xml.ts";

/** What Polygon builds and checks a package with. The judge does that itself. */
const MACHINERY =
  /^(scripts\/|(doall|wipe)\.(sh|bat)$|files\/(olymp\.sty|problem\.tex|tutorial\.tex|statements\.ftl)$)|\.(exe|desc)$/;

/** Contests are judged on the testset called tests. */
function testsetOf({ problem, draft }: PolygonReading): XmlElement {
  const all = elementsAt(problem, "judging/testset");
  const nameOf = ({ attributes }: XmlElement): string => attributes.get("name") ?? "";
  const testset = all.find((each) => nameOf(each) === "tests") ?? (all.length === 1 ? all[0] : undefined);
  if (!testset)
    throw faultAt(
      all.at(0) ?? problem,
      all.length === 0
        ? "There is no <testset> in <judging>.\nDownload the package again, or mend it."
        : `No testset is called "tests", so it is not known which of ${listNames(all.map(nameOf))} to judge by.\nGive one of them that name.`,
    );
  for (const other of all.filter((each) => each !== testset))
    draft.notes.remark(`testset ${nameOf(other)}`, `only ${nameOf(testset)} is taken`);
  return testset;
}

function limitsOf(testset: XmlElement, tests: readonly Test[]): object {
  const ms = wholeIn(requiredAt(testset, "time-limit"), "time limit in milliseconds", 1, MOST_TIME_MS);
  const bytes = wholeIn(requiredAt(testset, "memory-limit"), "memory limit in bytes", MIB, 1024 * GIB);
  // Polygon states no limit on the output.
  const room = 2 * maxOf(tests, ({ answerBytes = 0 }) => answerBytes);
  return {
    time: limitText(ms),
    memory: `${bytes / MIB}MiB`,
    output: room > DEFAULT_LIMITS.outputBytes ? `${Math.ceil(room / MIB)}MiB` : undefined,
  };
}

function namedFiles(judging: XmlElement): object | undefined {
  const files = ["input", "output"].flatMap((kind) => {
    const name = judging.attributes.get(`${kind}-file`) ?? "";
    if (["", "stdin", "stdout", `standard ${kind}`].includes(name)) return [];
    if (!isFileName(name))
      throw faultAt(judging, `${quote(name)} is no name for the ${kind} file.\nName it without a folder.`);
    return [[kind, name] as const];
  });
  return files.length > 0 ? Object.fromEntries(files) : undefined;
}

/** The keys `checker` and `interactor`, and whether one of those can give a part of the points. */
async function readJudges(
  reading: PolygonReading,
  judging: XmlElement,
): Promise<{ keys: object; isPartial: boolean }> {
  const keys: Record<string, object> = {};
  const isPercent = judging.attributes.get("treat-points-from-checker-as-percent") === "true";
  let isPartial = false;
  for (const role of ["interactor", "checker"])
    for (const element of elementsAt(reading.problem, `assets/${role}`)) {
      const source = sourceOf(reading, element);
      await mustRun(reading.services, source.path, source.entry);
      const quitp = givesPoints(reading, source) ? (isPercent ? "percent" : "points") : undefined;
      keys[role] = { ...takeProgram(reading, source), protocol: "testlib", quitp };
      isPartial ||= quitp !== undefined;
      for (const twin of elementsAt(element, "copy")) reading.tree.use(pathIn(twin));
    }
  if (Object.keys(keys).length === 0)
    reading.draft.notes.remark("checker", "the package has none, so outputs are compared by their tokens");
  return { keys, isPartial };
}

/** Polygon tells a validator the testset and the group, by which it may choose its bounds. */
async function readValidators(
  reading: PolygonReading,
  testset: string,
  tests: readonly Test[],
): Promise<object> {
  const { problem, services, tree, draft } = reading;
  const tools: object[] = [];
  for (const element of ["assets/validators/validator", "assets/validator"].flatMap((path) =>
    elementsAt(problem, path),
  )) {
    const source = sourceOf(reading, element);
    const { path, entry } = source;
    const trouble = typeof entry === "string" ? `${entry}.` : await missingFor(services, entry);
    if (trouble !== undefined) warn(services, `Cases are not checked by ${path}: ${trouble}`);
    if (typeof entry === "string") draft.leaveOut(tree, path, entry);
    else tools.push(takeProgram(reading, source));
  }
  const calledFor = (group: string): Record<string, unknown> => {
    const args = ["--testset", testset, ...(group === "" ? [] : ["--group", group])];
    return { validator: tools.map((tool) => ({ ...tool, protocol: "testlib", args })) };
  };
  // A case that is added later is in no group.
  return withOverrides(tests, ({ group }) => calledFor(group), calledFor(""));
}

/** The main solution; or, if that cannot run here, another that is right. */
async function referenceAmong(
  reading: PolygonReading,
  solutions: readonly TakenSolution[],
  testset: XmlElement,
): Promise<string> {
  const right = solutions
    .filter(({ expectation }) => expectation === undefined)
    .toSorted((a, b) => Number(b.isMain) - Number(a.isMain));
  const missing = await Promise.all(right.map(({ entry }) => missingFor(reading.services, entry)));
  const chosen = right.find((_, at) => missing[at] === undefined) ?? right.at(0);
  if (!chosen)
    throw faultAt(
      testset,
      "The package lacks answers, and has no right solution that the judge can run.\nDownload the full package, which has them.",
    );
  if (!chosen.isMain)
    reading.draft.notes.remark(
      "reference",
      `it has no main solution that can be run, so ${chosen.name} gives the answers`,
    );
  return chosen.name;
}

/** Fills the draft from a package of Codeforces' Polygon, of the standard kind or a full one. */
export async function readPolygon(
  services: FileServices,
  tree: SourceTree,
  draft: Draft,
  file: string,
): Promise<void> {
  const problem = await parseXml(YamlFile.readText(tree.use(file), file), file);
  const reading = { services, tree, draft, problem };
  const testset = testsetOf(reading);
  const judging = requiredAt(problem, "judging");
  if ((judging.attributes.get("run-count") ?? "1") !== "1")
    throw faultAt(
      judging,
      "Polygon runs this problem's solutions more than once on a test, in a way that is not imported.\nWrite it as a multi-pass problem instead.",
    );
  const name = testset.attributes.get("name") ?? "tests";
  copySources(reading);
  const tests = await readTests(reading, testset);
  const properties = readProperties(reading);
  readExamples(reading, tests, properties);
  const subtasks = readGroups(testset, tests);
  const { keys, isPartial } = await readJudges(reading, judging);
  const partial = isPartial ? { fullScore: totalPoints(subtasks) } : undefined;
  if (isPartial && subtasks.some((subtask) => "needs" in subtask))
    draft.notes.remark(
      "dependencies",
      "a group that gets only a part of its points counts as passed, where Polygon may lower the scores that depend on it",
    );
  const solutions = await readSolutions(reading, { testset: name, tests, partial });
  const expected = solutions.filter(({ expectation }) => expectation !== undefined);
  const generated = tests.flatMap((test) => test.generated ?? []);
  const lacksAnswers =
    "checker" in keys || !("interactor" in keys)
      ? tests.some((test) => test.answerBytes === undefined)
      : false;
  draft.spec = withoutEmptyLists({
    title:
      (await import("./read-statements.ts")).readStatements(reading) ?? problem.attributes.get("short-name"),
    author: properties.authorName?.trim() || undefined,
    limits: limitsOf(testset, tests),
    reference: lacksAnswers ? await referenceAmong(reading, solutions, testset) : undefined,
    files: "interactor" in keys ? undefined : namedFiles(judging),
    ...keys,
    ...(await readValidators(reading, name, tests)),
    order: "names",
    cppFallback: cppStandards(reading),
    generated,
    subtasks,
    expect:
      expected.length > 0
        ? Object.fromEntries(expected.map((each) => [each.name, each.expectation]))
        : undefined,
  });
  readScript(reading, testset);
  readAttachments(reading);
  for (const each of tree.files) if (MACHINERY.test(each)) tree.use(each);
}
