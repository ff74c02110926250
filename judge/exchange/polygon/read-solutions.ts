import { basename, join } from "node:path";
import { cleanBytes } from "../../core/clean-text.ts";
import { globMatcher } from "../../core/names.ts";
import type { EarnedVerdict } from "../../core/verdict.ts";
import { quote } from "../../core/visible.ts";
import type { ShebangMarking } from "../../program/abilities/packaging.ts";
import type { Entry } from "../../program/entry.ts";
import { languageOf } from "../../program/language.ts";
import { readBytes } from "../../store/files.ts";
import { stemOf } from "../../store/paths.ts";
import { CASE_VERDICTS } from "../../verdict/demands.ts";
import { caseGlobs } from "../case-rules.ts";
import { nameGiver } from "../name-giver.ts";
import { expectEntry, scoreBelow, type WrittenRule } from "../write-expectation.ts";
import { sourceOf, type ProgramSource } from "./read-programs.ts";
import type { Test } from "./read-tests.ts";
import { fileIn, pathIn, type PolygonReading } from "./reading.ts";
import { elementsAt, requiredAt, type XmlElement } from "./xml.ts";

const only = (...required: EarnedVerdict[]): WrittenRule => ({ permitted: ["AC", ...required], required });
const PASSES: WrittenRule = { permitted: ["AC"] };
const FAILS: WrittenRule = { required: CASE_VERDICTS.filter((verdict) => verdict !== "AC") };

/** A tag speaks of all tests. The judge has no verdict of its own for a presentation error. */
const TAGS = new Map<string, WrittenRule>([
  ["main", PASSES],
  ["accepted", PASSES],
  ["wrong-answer", only("WA")],
  ["presentation-error", only("WA")],
  ["time-limit-exceeded", only("TLE")],
  ["memory-limit-exceeded", only("MLE")],
  ["time-limit-exceeded-or-accepted", { permitted: ["AC", "TLE"] }],
  ["time-limit-exceeded-or-memory-limit-exceeded", only("TLE", "MLE")],
  ["rejected", FAILS],
  ["failed", FAILS],
]);

export interface JudgedTests {
  readonly testset: string;
  readonly tests: readonly Test[];
  /** It is set where a checker may give a part of the points, and a wrong solution so fail no test. */
  readonly partial: { readonly fullScore: number } | undefined;
}

export interface TakenSolution {
  readonly name: string;
  readonly entry: Entry;
  readonly isMain: boolean;
  /** This is its entry in `expect`; undefined if it must simply pass. */
  readonly expectation: unknown;
}

/** An extra tag takes the place of the solution's own, in a group or in the whole testset. */
function expectationOf(
  solution: XmlElement,
  usual: WrittenRule,
  { testset, tests, partial }: JudgedTests,
): unknown {
  const extras = elementsAt(solution, "extra-tags/extra-tag").flatMap(({ attributes }) => {
    const rule = TAGS.get(attributes.get("tag") ?? "") ?? {};
    return (attributes.get("testset") ?? testset) === testset ? { group: attributes.get("group"), rule } : [];
  });
  const own = extras.find(({ group }) => group === undefined)?.rule ?? usual;
  const on = (isIn: (test: Test) => boolean, rule: WrittenRule): WrittenRule[] => {
    const cases = tests.filter(isIn);
    return cases.length === 0
      ? []
      : [{ ...rule, cases: cases.length < tests.length ? caseGlobs(cases, tests) : undefined }];
  };
  const rules = [
    { required: own.required },
    ...on((test) => extras.every(({ group }) => group !== test.group), { permitted: own.permitted }),
    ...extras.flatMap(({ group, rule }) => on((test) => test.group === group, rule)),
  ];
  if (!partial || !own.required?.includes("WA")) return expectEntry({ rules });
  return expectEntry({ rules: rules.slice(1), score: scoreBelow(partial.fullScore) });
}

/** Resources that are compiled with every solution of some types: what Polygon calls graders. */
function resourcesFor(reading: PolygonReading, { type }: ProgramSource): string[] {
  return elementsAt(reading.problem, "files/resources/file")
    .filter(
      (file) =>
        elementsAt(file, "assets/asset").some(({ attributes }) => attributes.get("name") === "solution") &&
        globMatcher((file.attributes.get("for-types") ?? "").split(/[;:]/).filter(Boolean))(type),
    )
    .map((file) => fileIn(reading, file));
}

/** Only a language that is installed marks its sources. Without it, they run as the rest of its family does. */
async function markingsOf({
  services: { languages, toolchains },
}: PolygonReading): Promise<ShebangMarking[]> {
  const found = await Promise.allSettled(
    languages.flatMap(({ id, packaging }) => {
      const marking = packaging?.marking;
      return marking ? toolchains(id).then(() => marking) : [];
    }),
  );
  return found.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
}

/** Returns its name. With resources it becomes a folder. */
function copySolution(
  reading: PolygonReading,
  source: ProgramSource,
  give: (wanted: string) => string,
  markings: readonly ShebangMarking[],
): string {
  const { tree, draft } = reading;
  const resources = resourcesFor(reading, source);
  // A name that starts with _ would make it a helper.
  const file = basename(source.path).replace(/^_/, "solution_");
  const name = give(resources.length > 0 ? stemOf(file) : file);
  const inner = languageOf(file, reading.services.languages)?.packaging?.nameForGrader ?? file;
  const marking = markings.find(({ types }) => types.test(source.type));
  const path = tree.use(source.path);
  draft.add(
    "solutions",
    resources.length > 0 ? join(name, inner) : name,
    marking?.mark(cleanBytes(readBytes(path), path)) ?? path,
  );
  for (const resource of resources) {
    draft.add("solutions", join(name, basename(resource)), tree.use(resource));
    draft.notes.remark(
      resource,
      "it is copied into the package's solutions, but not into those that you add",
    );
  }
  draft.solutionPaths.set(name, source.path);
  return name;
}

/** Adds the solutions to the draft. */
export async function readSolutions(reading: PolygonReading, judged: JudgedTests): Promise<TakenSolution[]> {
  const { problem, tree, draft } = reading;
  const give = nameGiver();
  const markings = await markingsOf(reading);
  return elementsAt(problem, "assets/solutions/solution").flatMap((solution) => {
    const named = pathIn(requiredAt(solution, "source"));
    if (!tree.has(named)) {
      draft.notes.remark(named, "problem.xml lists it, but the package does not have it");
      return [];
    }
    const source = sourceOf(reading, solution);
    const { path, entry } = source;
    const tag = solution.attributes.get("tag") ?? "";
    const rule = TAGS.get(tag);
    const expectation = rule && expectationOf(solution, rule, judged);
    if (rule && typeof entry !== "string" && expectation !== null)
      return {
        name: copySolution(reading, source, give, markings),
        entry,
        isMain: tag === "main",
        expectation,
      };
    const trouble = rule ? "its tags allow no verdict" : `its tag ${quote(tag)} names no verdict`;
    draft.leaveOut(tree, path, typeof entry === "string" ? entry : trouble);
    return [];
  });
}
