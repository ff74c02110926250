// The ways in which a Kotlin program prints what its author did not mean.
import { forNumber, hasPointZero, LIST, only, opensList, type Printing } from "../../verdict/printing.ts";
import { JAVA_PRINTING } from "../java/printing.ts";

const JOIN = 'Print values.joinToString(" ").';

export const KOTLIN_PRINTING: Printing = {
  ...JAVA_PRINTING,
  exactIntegers: "Use Long or BigInteger throughout; pow gives a Double.",
  hints: [
    [
      forNumber(/^-?\d\.\d+E-?\d+$/),
      'Kotlin prints a Double from 1e7 up, or below 1e-3, with an exponent. Print a Long, or "%.9f".format(value).',
    ],
    [hasPointZero, "Kotlin prints a whole Double with .0 after it. Print a Long."],
    [
      only(/^\[+([BCDFIJSZ]|L[\w.$]+;)@[\da-f]+$/),
      `Kotlin prints an array as its type, and not its elements. ${JOIN}`,
    ],
    [opensList(LIST), `A list was printed whole. ${JOIN}`],
    [only(/^null$/), "null was printed: look for a missing key, or an empty list."],
    [only(/^kotlin\.Unit$/), "The result of a function that returns nothing was printed."],
  ],
};
