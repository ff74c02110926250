import { addNew } from "../core/collections.ts";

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
