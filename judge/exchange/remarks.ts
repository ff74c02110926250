import { addNew, groupBy } from "../core/collections.ts";

/** Something that did not come across as it was. */
export interface Remark {
  /** A file, a folder or a key. */
  readonly what: string;
  readonly why: string;
}

export type Remarker = (what: string, why: string) => void;

/** A list, and the function that adds to it, never the same remark twice. */
export function collectRemarks(): { remarks: Remark[]; remark: Remarker } {
  const remarks: Remark[] = [];
  const made = new Set<string>();
  return {
    remarks,
    remark(what, why) {
      if (addNew(made, `${what}\n${why}`)) remarks.push({ what, why });
    },
  };
}

/** The problems of one contest are mostly alike, so a remark on several is given once, with their labels. */
export function sharedRemarks(
  problems: readonly { readonly label: string; readonly leftOut: readonly Remark[] }[],
): (Remark & { readonly labels: string })[] {
  const all = problems.flatMap(({ label, leftOut }) => leftOut.map((remark) => ({ ...remark, label })));
  return Array.from(groupBy(all, ({ what, why }) => `${what}\n${why}`).values(), (same) => ({
    what: same[0].what,
    why: same[0].why,
    labels: same.map(({ label }) => label).join(", "),
  }));
}
