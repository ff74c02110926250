/** Something that did not come across as it was. */
export interface Remark {
  /** A file, a folder or a key. */
  readonly what: string;
  readonly why: string;
}

export type Remarker = (what: string, why: string) => void;

/** A list, and the function that adds to it, never the same remark twice. */
export function collectRemarks(): { remarks: Remark[]; remark: Remarker } {
  const [remarks, made] = [[] as Remark[], new Set<string>()];
  return {
    remarks,
    remark(what, why) {
      if (made.size < made.add(`${what}\n${why}`).size) remarks.push({ what, why });
    },
  };
}
