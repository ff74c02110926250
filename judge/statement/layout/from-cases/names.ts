import { namesIn, replaced } from "../../formula/arithmetic.ts";
import type { Term } from "../../formula/term.ts";
import type { Layout, Part, Slot } from "../layout.ts";

const LETTERS = {
  tests: "T",
  queries: "Q",
  inLine: "K",
  count: "NMKLQ",
  word: "SUVW",
  other: "ABCDEFGHXYZPR",
  index: "ijk",
};
type Role = keyof typeof LETTERS;

/** It gives each slot a letter of its own, by what it counts, and drops the indexes that nothing uses. */
export function withLetters(layout: Layout): Layout {
  const roles = new Map<string, Role>();
  noteRoles(layout, roles);
  const letters = new Map<string, string>();

  function letterOf(name: string, otherwise: Role = "other"): string {
    const role = roles.get(name) ?? otherwise;
    const choices = (LETTERS[role] + (roles.has(name) && role !== "index" ? LETTERS.count : "")).split("");
    const taken = new Set(letters.values());
    for (let suffix = 1; !letters.has(name); suffix++) {
      const free = choices
        .map((letter) => (suffix > 1 ? letter + suffix : letter))
        .find((each) => !taken.has(each));
      if (free) letters.set(name, free);
    }
    return letters.get(name)!;
  }

  function inTerm(term: Term): Term {
    return replaced(term, (part) =>
      part.kind === "name" ? { ...part, name: letterOf(part.name) } : undefined,
    );
  }

  function inSlot(slot: Slot): Slot {
    if (slot.kind === "literal") return slot;
    const name = letterOf(slot.name, slot.kind === "string" || slot.kind === "text" ? "word" : "other");
    return "length" in slot && slot.length
      ? { ...slot, name, length: inTerm(slot.length) }
      : { ...slot, name };
  }

  function inPart(part: Part): Part {
    if (part.kind === "line") return { ...part, slots: part.slots.map(inSlot) };
    if (part.kind === "oneOf") return { ...part, forms: part.forms.map((form) => form.map(inPart)) };
    const { times, index = "", of, ...rest } = part;
    if (roles.has(index)) roles.set(index, "index");
    return {
      ...rest,
      ...(times && { times: inTerm(times) }),
      ...(roles.has(index) && { index: letterOf(index) }),
      of: of.map(inPart),
    };
  }

  return layout.map(inPart);
}

function noteRoles(layout: Layout, roles: Map<string, Role>, isInRepeat = false): void {
  const note = (name: string, role: Role): unknown => roles.has(name) || roles.set(name, role);
  for (const part of layout) {
    if (part.kind === "oneOf") for (const form of part.forms) noteRoles(form, roles, isInRepeat);
    else if (part.kind === "repeat") {
      const isTests = !isInRepeat && layout.length === 2 && part.of.length > 1;
      const role = part.of[0].kind === "oneOf" ? "queries" : isTests ? "tests" : "count";
      for (const name of part.times ? namesIn(part.times) : []) note(name, role);
      noteRoles(part.of, roles, true);
    } else {
      const own = part.slots.map((slot) => "name" in slot && slot.name);
      const lengths = part.slots.flatMap((slot) =>
        "length" in slot && slot.length ? namesIn(slot.length) : [],
      );
      for (const name of lengths) note(name, isInRepeat && own.includes(name) ? "inLine" : "count");
    }
  }
}
