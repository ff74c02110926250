import { groupBy, sumOf } from "../../core/collections.ts";
import { quote } from "../../core/visible.ts";
import { rounded } from "../../verdict/score.ts";
import { caseGlobs, withoutEmptyLists } from "../case-rules.ts";
import type { Test } from "./read-tests.ts";
import { pointsOf } from "./reading.ts";
import { elementsAt, faultAt, type XmlElement } from "./xml.ts";

function isComplete(group: XmlElement): boolean {
  const policy = group.attributes.get("points-policy") ?? "each-test";
  if (!["complete-group", "each-test"].includes(policy))
    throw faultAt(group, `${quote(policy)} is no points-policy.\nWrite complete-group or each-test.`);
  return policy === "complete-group";
}

function refuseCycles(described: ReadonlyMap<string | undefined, XmlElement>): void {
  const cleared = new Set<string | undefined>();
  const visit = (name: string | undefined, way: readonly (string | undefined)[]): void => {
    const group = described.get(name);
    for (const dependency of group && !cleared.has(name)
      ? elementsAt(group, "dependencies/dependency")
      : []) {
      const needed = dependency.attributes.get("group");
      if (way.includes(needed))
        throw faultAt(
          dependency,
          `The groups ${name} and ${needed} depend on each other.\nRemove a dependency.`,
        );
      if (needed !== name) visit(needed, [...way, name]);
    }
    cleared.add(name);
  };
  for (const name of described.keys()) visit(name, []);
}

/** problem.yaml's `subtasks`. There are none where nothing is worth points. */
export function readGroups(testset: XmlElement, tests: readonly Test[]): { points: number }[] {
  const described = new Map(
    elementsAt(testset, "groups/group").map((each) => [each.attributes.get("name"), each]),
  );
  refuseCycles(described);
  const groups = groupBy(tests, ({ group }) => group);
  const subtasks = [...groups].map(([name, own]) => {
    const group = described.get(name);
    const isWhole = group !== undefined && isComplete(group);
    const needs = (group ? elementsAt(group, "dependencies/dependency") : []).flatMap((dependency) => {
      const needed = dependency.attributes.get("group") ?? "";
      if (!groups.has(needed) && !described.has(needed))
        throw faultAt(dependency, `There is no group called ${quote(needed)}.\nMend the dependency.`);
      return groups.has(needed) && needed !== name ? needed : [];
    });
    const isEven = own.every(({ points }) => points === own[0].points);
    return {
      name: name || (groups.size === 1 ? "tests" : "no group"),
      points: rounded((isWhole && pointsOf(group)) || sumOf(own, ({ points }) => points)),
      ...withoutEmptyLists({
        cases: caseGlobs(own, tests),
        scoring: isWhole ? undefined : "sum",
        weights:
          isWhole || isEven ? undefined : Object.fromEntries(own.map((test) => [test.name, test.points])),
        needs,
      }),
    };
  });
  return subtasks.some(({ points }) => points > 0) ? subtasks : [];
}
