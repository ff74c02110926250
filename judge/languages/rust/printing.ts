// These hints explain how a Rust program prints what its author did not mean.
import { FLOATING_NAN, LIST, only, opensList, type Printing } from "../../verdict/printing.ts";

export const RUST_PRINTING: Printing = {
  exactIntegers: "Use i64 or i128 throughout, and not f64.",
  notANumber: FLOATING_NAN,
  hints: [
    [opensList(LIST), "{:?} prints a Vec with its brackets. Print its elements, with spaces between them."],
    [only(/^(Some\(|None$)/), "An Option was printed. Print the value in it."],
  ],
};
