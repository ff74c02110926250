// These hints explain how a C or C++ program prints what its author did not mean.
import { FLOATING_NAN, forNumber, WITH_EXPONENT, type Printing } from "../../verdict/printing.ts";

export const C_PRINTING: Printing = {
  exactIntegers: "Use long long throughout; pow and sqrt give doubles.",
  notANumber: FLOATING_NAN,
  hints: [
    [
      forNumber(WITH_EXPONENT),
      "printf gives an exponent for %g and %e. Print an integer type, or use %f with a precision.",
    ],
  ],
};

export const CPP_PRINTING: Printing = {
  ...C_PRINTING,
  hints: [
    [
      forNumber(WITH_EXPONENT),
      "cout prints a double to six digits, with an exponent if it is large or small. Print an integer type, or use fixed and setprecision.",
    ],
  ],
};
