// Writes in problem.yaml what holds for which cases.
import { groupBy } from "../core/collections.ts";
import { covering } from "../store/paths.ts";

export interface NamedCase {
  /** What reports call the case. */
  readonly name: string;
}

/** Globs that match these cases and no others. */
export function caseGlobs(cases: readonly NamedCase[], all: readonly NamedCase[]): string[] {
  const [own, names] = [cases, all].map((list) => list.map(({ name }) => name));
  // Cases that are added later lie in cases/ too, and a bare "sample" would match a folder of that name anywhere.
  return covering(own, [...names, "cases/", "generated/"]).map((path) =>
    path === "sample" ? "sample/*" : path,
  );
}

/** The keys that most cases have, and `overrides` for the others. An empty list stands for none. */
export function withOverrides<T extends NamedCase>(
  cases: readonly T[],
  keysOf: (each: T) => Record<string, unknown>,
  shared?: Record<string, unknown>,
): object {
  const groups = [...groupBy(cases, (each) => JSON.stringify(keysOf(each))).values()];
  const base = { ...keysOf(groups.toSorted((a, b) => b.length - a.length)[0][0]), ...shared };
  const overrides = groups.flatMap((group) => {
    const changes = Object.entries(keysOf(group[0])).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(base[key]),
    );
    return changes.length > 0 ? { cases: caseGlobs(group, cases), ...Object.fromEntries(changes) } : [];
  });
  return withoutEmptyLists({ ...base, overrides });
}

export function withoutEmptyLists(keys: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(keys).filter(([, value]) => !Array.isArray(value) || value.length > 0),
  );
}
