// What a contest's own files say, in whichever system's form they are.
import type { Place } from "../../core/errors.ts";
import type { ListedFacts } from "../icpc/read-metadata.ts";

export const CONTEST_FILES = ["contest.yaml", "contest.json"];
export const LIST_FILES = ["problems.yaml", "problems.json", "problemset.yaml", "problemset.json"];
export const POLYGON_FILE = "contest.xml";

export interface ListedProblem extends ListedFacts {
  /** It is the problem's id in that system. */
  readonly name: string;
  /** Polygon knows a problem by this. */
  readonly url?: string;
  readonly label?: string;
  readonly points?: number;
  readonly place: Place;
}

export interface Listing {
  /** These are the files that were read. The first is the one with the list of problems, if there is such a list. */
  readonly files: readonly string[];
  /** These are keys of the judge's own contest.yaml. */
  readonly rules: {
    readonly title?: string;
    readonly scoring?: "icpc" | "points";
    readonly start?: string;
    readonly duration?: string;
    readonly freeze?: string;
    readonly penalty?: string;
  };
  /** They are in the contest's order. With none, every package is taken. */
  readonly problems: readonly ListedProblem[];
}
