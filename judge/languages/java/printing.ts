// These hints explain how a Java program prints what its author did not mean.
import {
  FLOATING_NAN,
  forNumber,
  hasPointZero,
  LIST,
  only,
  opensList,
  type Printing,
} from "../../verdict/printing.ts";

export const JAVA_PRINTING: Printing = {
  exactIntegers: "Use long or BigInteger throughout; Math.pow gives a double.",
  notANumber: FLOATING_NAN,
  hints: [
    [
      forNumber(/^-?\d\.\d+E-?\d+$/),
      'Java prints a double from 1e7 up, or below 1e-3, with an exponent. Print a long, or use printf("%.9f").',
    ],
    [hasPointZero, "Java prints a whole double with .0 after it. Print a long."],
    [
      only(/^\[+([BCDFIJSZ]|L[\w.$]+;)@[\da-f]+$/),
      "Java prints an array as its type and a hash. Print its elements.",
    ],
    [opensList(LIST), "A list or an array was printed whole. Print its elements, with spaces between them."],
    [only(/^null$/), "null was printed: look for a missing key, or an element that was never set."],
  ],
};
