// These hints explain how a program for Node prints what its author did not mean.
import { forNumber, LARGE, only, opensList, SMALL, type Printing } from "../../verdict/printing.ts";

export const NODE_PRINTING: Printing = {
  exactIntegers: "Use BigInt.",
  notANumber: "arithmetic on undefined, input that was not read, or 0 / 0",
  hints: [
    [forNumber(/^-?\d+n,?$/), "console.log prints a BigInt with an n after it. Print String(value)."],
    [
      (actual, expected) => actual === "-0" && expected === "0",
      "console.log prints negative zero as -0. Print String(value), or add 0.",
    ],
    [
      forNumber(LARGE),
      "JavaScript prints a number from 1e21 up with an exponent, even with toFixed(). Work with BigInt.",
    ],
    [
      forNumber(SMALL),
      "JavaScript prints a number below 1e-6 with an exponent. Print value.toFixed(digits).",
    ],
    [only(/^\[object$/), "An object was turned into text. Print its fields."],
    [opensList(/^\[\]?$|^\w+Array\(\d+\)$/), 'An array was printed whole. Print array.join(" ").'],
    [
      (actual, expected) => actual.startsWith(`${expected},`) && !actual.endsWith(","),
      'An array in a string has commas between its elements. Print array.join(" ").',
    ],
    [only(/undefined/), "undefined was printed: look for an index out of range, or a missing return."],
    [only(/^Promise$/), "A Promise was printed. Await it first."],
  ],
};
