// A layout says where each name stands in the input. It says nothing of the values.
import type { Term } from "../formula/term.ts";

/** A name has no index: A_i is `A`. A subscript that tells two things apart stays, as in `x_1` or `s_x`. */
export type Slot =
  /** One token: a number or a word. In a form of a query, it may have `only` one value. */
  | { readonly kind: "value"; readonly name: string; readonly only?: string }
  /** The rest of the line, with its spaces. */
  | { readonly kind: "text"; readonly name: string }
  /** With no length, it runs to the end of the line. `first` is the statement's first subscript, if that is not 1. */
  | {
      readonly kind: "list";
      readonly name: string;
      readonly length?: Term;
      readonly separator?: string;
      readonly first?: number;
    }
  /** Characters with nothing between them. */
  | { readonly kind: "string"; readonly name: string; readonly length: Term }
  | { readonly kind: "literal"; readonly text: string };

/** `words` are those of the statement that the part came from. They are empty if it came from the cases. */
export type Part =
  | { readonly kind: "line"; readonly slots: readonly Slot[]; readonly words: string }
  | {
      readonly kind: "repeat";
      /** Without it, rounds come until the next part fits, or the input ends. */
      readonly times?: Term;
      /** It is the number of the round, from 1, which a length in the round may use. */
      readonly index?: string;
      readonly first?: number;
      /** Where there is no `times`, a bound on the length of this name is one on the rounds. */
      readonly name?: string;
      readonly oneLine?: boolean;
      /** Each round is a test of its own. */
      readonly isTests?: boolean;
      readonly of: Layout;
      readonly words: string;
    }
  | { readonly kind: "oneOf"; readonly forms: readonly Layout[]; readonly words: string };

export type Layout = readonly Part[];

export type Line = Extract<Part, { kind: "line" }>;
export type Repeat = Extract<Part, { kind: "repeat" }>;

/** It gives every part, at any depth, in the order of the input. */
export function allParts(layout: Layout): Part[] {
  return layout.flatMap((part) => [
    part,
    ...allParts(part.kind === "line" ? [] : part.kind === "repeat" ? part.of : part.forms.flat()),
  ]);
}

/** It changes every part, from the inside out. */
export function mapParts(layout: Layout, change: (part: Part) => Part): Layout {
  return layout.map((part) => {
    if (part.kind === "repeat") return change({ ...part, of: mapParts(part.of, change) });
    return change(
      part.kind === "oneOf" ? { ...part, forms: part.forms.map((form) => mapParts(form, change)) } : part,
    );
  });
}

export function allSlots(layout: Layout): Slot[] {
  return allParts(layout).flatMap((part) => (part.kind === "line" ? part.slots : []));
}
