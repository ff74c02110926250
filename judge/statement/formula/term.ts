/** A number's text is plain digits, perhaps with a sign and a point. */
export type Term =
  | { readonly kind: "number"; readonly text: string }
  | { readonly kind: "name"; readonly name: string; readonly subscripts: readonly Term[] }
  | { readonly kind: "call"; readonly operator: string; readonly operands: readonly Term[] };

export const number = (value: string | number | bigint): Term => ({ kind: "number", text: String(value) });
export const named = (name: string, ...subscripts: Term[]): Term => ({ kind: "name", name, subscripts });
/** The operators are those of a bound: `+ - * / % ^`, `min`, `max`, `abs`, `gcd`, `len` and `sum`. */
export const call = (operator: string, ...operands: Term[]): Term => ({ kind: "call", operator, operands });
