// This plans for a language whose sources name no files, and use whatever another one declares.
import { groupBy, least } from "../../core/collections.ts";
import { stemOf } from "../../store/paths.ts";
import { withoutComments } from "../comments.ts";
import { factsOf } from "../entry.ts";
import { isFurtherAside, nearest, reached, type Project } from "./project.ts";

/** Gives the names by which other sources can use this one. */
export type Declares = (source: string) => string[];

/** Lists those of `others` that declare a name which the main source has, or which one of these has. */
export function usedByName(
  { main, texts, language }: Project,
  others: readonly string[],
  declares: Declares,
): string[] {
  const declared = groupBy(
    [main, ...others].flatMap((path) => declares(texts.get(path) ?? "").map((name) => ({ path, name }))),
    ({ name }) => name,
  );
  return reached(main, (file, found) =>
    [...new Set(withoutComments(texts.get(file) ?? "").match(/[\p{L}\p{N}_]+/gu))].flatMap((word) => {
      const paths = declared.get(word)?.map(({ path }) => path) ?? [];
      if (paths.length === 0 || paths.some((path) => found.has(path))) return [];
      return least(nearest(paths, file, language), (path) => Number(stemOf(path) !== word)).slice(0, 1);
    }),
  ).slice(1);
}

/**
 * Gives the choices of units that are worth a build. `whole` is all that is no other program, test or draft, with what
 * the main source uses. A name may be shared by chance, so `apart` leaves out other programs even then.
 */
export function unitsByName(
  project: Project,
  others: readonly string[],
  declares: Declares,
): Record<"whole" | "used" | "apart", string[]> {
  const { texts, language } = project;
  const used = usedByName(project, others, declares);
  const helpers = others.filter((path) => !factsOf(path, texts.get(path) ?? "", [language]).definesMain);
  return {
    whole: others.filter(
      (path) => used.includes(path) || (helpers.includes(path) && !isFurtherAside(path, project)),
    ),
    used: used.toSorted(),
    apart: usedByName(project, helpers, declares).toSorted(),
  };
}
