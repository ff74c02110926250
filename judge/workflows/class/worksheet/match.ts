// Which rows of a sheet are whose. Where there is any doubt, a hand-in gets no row.
import { groupBy } from "../../../core/collections.ts";
import type { Student } from "../students.ts";
import { groupKeyOf, keyOf, mayBeSame, ordersOf, withoutAccents } from "./names.ts";
import { nameOf, SYSTEM_NAMES, type Row, type Sheet } from "./sheet.ts";

export interface Match {
  readonly student: string;
  /** A group has several. */
  readonly rows: readonly Row[];
  readonly isGroup?: boolean;
  /** Why it has none. */
  readonly reason?: string;
  /** The rows that it may have been meant for. */
  readonly near?: readonly Row[];
  /** The sheet has the name under another id, as that of another assignment does. */
  readonly hasOtherId?: boolean;
}

type Finding = Omit<Match, "student">;
type Owner = Student["owner"];
type Lookup = (key: string) => Row[];
type Index = Readonly<Record<"withId" | "inGroup" | "withAlias" | "named", Lookup>>;

const ABSENT: Finding = { rows: [], reason: "no row has this student" };

function lookup(
  rows: readonly Row[],
  keysOf: (row: Row) => readonly string[],
  plain: (key: string) => string,
): Lookup {
  const entries = rows.flatMap((row) => [...new Set(keysOf(row).map(plain))].map((key) => ({ key, row })));
  const found = groupBy(
    entries.filter(({ key }) => key !== ""),
    ({ key }) => key,
  );
  return (key) => found.get(plain(key))?.map(({ row }) => row) ?? [];
}

function indexOf(rows: readonly Row[]): Index {
  return {
    withId: lookup(rows, ({ id }) => [id], String),
    inGroup: lookup(rows, ({ group = "" }) => [group], groupKeyOf),
    withAlias: lookup(
      rows,
      ({ aliases }) => aliases.flatMap((alias) => [alias, alias.split("@")[0]]),
      (alias) => alias.trim().toLowerCase(),
    ),
    named: lookup(
      rows,
      ({ name = "" }) => ordersOf(name),
      (name) => withoutAccents(keyOf(name)),
    ),
  };
}

/** Whether the hand-in's name bears out the id that it shares with this row. */
function isConfirmed({ name, identifier, group }: Row, owner: Owner): boolean {
  // Older versions of Moodle put a group's name and a hyphen before each member's.
  const start = `${groupKeyOf(group ?? "")}-`;
  const own =
    group !== undefined && owner.name.startsWith(start) ? owner.name.slice(start.length) : owner.name;
  // Under anonymous marking, Moodle calls everyone by the word of the identifier.
  const wordOf = (text: string): string => keyOf(text).replace(/\d+$/, "");
  if (identifier !== undefined && [wordOf(identifier), "participant"].includes(wordOf(own))) return true;
  // A group's number may be some participant's too.
  return name === undefined ? group === undefined && owner.id !== undefined : mayBeSame(own, name);
}

function byId({ withId, inGroup, named }: Index, owner: Owner): Finding {
  const id = owner.number ?? owner.id ?? "";
  const same = withId(id);
  if (same.length > 1) return { rows: [], near: same, reason: `several rows have the id ${id}` };
  if (same.some((row) => isConfirmed(row, owner))) return { rows: same };
  const members = inGroup(owner.name);
  if (members.length > 0) return { rows: members, isGroup: true };
  const near = named(owner.name);
  if (near.length > 0)
    return {
      rows: [],
      near,
      hasOtherId: true,
      reason: `the hand-in has the id ${id}, and the row of that name has ${near[0].id}`,
    };
  return same.length > 0
    ? { rows: [], reason: `the row with the id ${id} is that of ${nameOf(same[0])}` }
    : ABSENT;
}

/** A name must be whole, but may lack its accents. `keys` are those of all the hand-ins. */
function byName({ withAlias, named }: Index, name: string, keys: ReadonlySet<string>): Finding {
  const own = keyOf(name);
  const alike = named(name).filter((row) => {
    const orders = ordersOf(row.name!);
    const isAnothers = orders.some((order) => keys.has(order));
    return orders.includes(own) || !isAnothers;
  });
  // Whoever typed Muller may have meant Müller, but not the other way round.
  const exact = withoutAccents(own) === own ? [] : alike.filter((row) => ordersOf(row.name!).includes(own));
  const near = [...new Set([...withAlias(name), ...(exact.length > 0 ? exact : alike)])];
  if (near.length === 1) return { rows: near };
  return near.length === 0 ? ABSENT : { rows: [], near, reason: `${near.length} rows fit that name` };
}

export function matchStudents({ system, rows: all }: Sheet, students: readonly Student[]): Match[] {
  const index = indexOf(all);
  const keys = new Set(students.map(({ owner }) => keyOf(owner.name)));
  const findingOf = (owner: Owner): Finding => {
    if (owner.layout === "plain") return byName(index, owner.name, keys);
    if (owner.layout !== system)
      return {
        rows: [],
        reason: `the hand-in is from ${SYSTEM_NAMES[owner.layout]}, and the sheet from ${SYSTEM_NAMES[system]}`,
      };
    return system === "canvas" && owner.name === "anon" && owner.id?.length === 5
      ? { rows: [], reason: "the hand-in is anonymous, and Canvas imports no marks by anonymous ids" }
      : byId(index, owner);
  };
  const matches = students.map(({ student, owner }): Match => ({ student, ...findingOf(owner) }));
  const claims = groupBy(
    matches.flatMap(({ student, rows }) => rows.map((row) => ({ student, row }))),
    ({ row }) => row,
  );
  return matches.map((match) => {
    const { student, rows } = match;
    const rival = rows.flatMap((row) => claims.get(row)!).find((claim) => claim.student !== student);
    return rival
      ? { student, rows: [], near: rows, reason: `the hand-in of ${rival.student} fits the same row` }
      : match;
  });
}
