// Decides which package is which problem of the contest, in what order, and with which label.
import { sortNaturallyBy } from "../../core/names.ts";
import { quote } from "../../core/visible.ts";
import { contestSchema, labelAt } from "../../problem/contest.ts";
import type { Remarker } from "../remarks.ts";
import type { ListedProblem } from "./listing.ts";
import type { OpenPackage } from "./open-package.ts";

export interface Member {
  /** Its id is made from this. */
  readonly name: string;
  readonly label: string;
  readonly listed?: ListedProblem;
  /** It is undefined where the list names a problem that is not there. */
  readonly source?: OpenPackage;
}

const isSame = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && a.normalize().toLowerCase() === b?.normalize().toLowerCase();

/** The surest sign comes first. A label may be another problem's id, so it comes last. */
const SIGNS: readonly ((listed: ListedProblem, source: OpenPackage) => boolean)[] = [
  (listed, source) => isSame(listed.url, source.url),
  (listed, source) => listed.name === source.name,
  (listed, source) => isSame(listed.name, source.name) || isSame(listed.name, source.ownId),
  (listed, source) => isSame(listed.label, source.label ?? source.name),
];

/** A problem that has no label gets that of its place, or else the first that is free. */
function labelled(
  members: readonly (Omit<Member, "label"> & { label?: string })[],
  remark: Remarker,
): Member[] {
  const taken = new Set(members.map(({ label }) => label?.toUpperCase()));
  return members.map((member, at) => {
    const { name, label } = member;
    if (label !== undefined) {
      if (contestSchema.safeParse({ problems: [{ id: name, label }] }).success) return { ...member, label };
      remark(name, `${quote(label)} cannot be a label here, so it has another`);
    }
    let place = taken.has(labelAt(at)) ? 0 : at;
    while (taken.has(labelAt(place))) place++;
    taken.add(labelAt(place));
    return { ...member, label: labelAt(place) };
  });
}

function unlisted(packages: readonly OpenPackage[], remark: Remarker): Member[] {
  const areLetters = packages.every(({ name }) => /^[A-Z]\d?$/.test(name));
  const members = packages.map((source) => {
    const label = source.label ?? (areLetters ? source.name : undefined);
    // A downloaded zip is called like sum-7$linux.zip or p12-A.zip.
    const isNameTelling = source.from.endsWith(source.name) && !areLetters;
    return { name: (isNameTelling ? undefined : source.ownId) ?? source.name, label, source };
  });
  // AA comes after Z.
  const keyOf = (label = ""): string => (/^[A-Z]+$/.test(label) ? "~".repeat(label.length - 1) : "") + label;
  const all = labelled(
    sortNaturallyBy(members, ({ source }) => source.name),
    remark,
  );
  return sortNaturallyBy(all, ({ label }) => keyOf(label));
}

export function arrange(
  list: readonly ListedProblem[],
  packages: readonly OpenPackage[],
  remark: Remarker,
): Member[] {
  if (list.length === 0) return unlisted(packages, remark);
  const free = new Set(packages);
  const sources = new Map<ListedProblem, OpenPackage>();
  for (const matches of SIGNS)
    for (const listed of list.filter((each) => !sources.has(each))) {
      const source = [...free].find((each) => matches(listed, each));
      if (source && free.delete(source)) sources.set(listed, source);
    }
  return labelled(
    list.map((listed) => {
      const source = sources.get(listed);
      return { name: listed.name, label: listed.label ?? source?.label, listed, source };
    }),
    remark,
  );
}
