// The ways in which a C# program prints what its author did not mean.
import { FLOATING_NAN, forNumber, only, type Printing } from "../../verdict/printing.ts";

export const CSHARP_PRINTING: Printing = {
  exactIntegers: "Use long or BigInteger throughout; Math.Pow gives a double.",
  notANumber: FLOATING_NAN,
  hints: [
    [
      forNumber(/^-?\d(\.\d+)?E[+-]\d+$/),
      'C# prints a large or small double with an exponent. Print a long, or value.ToString("F9").',
    ],
    [
      only(/^System\.(\w+\[,*\]|Collections\.|Linq\.)/),
      'C# prints an array or a list as the name of its type. Print string.Join(" ", values).',
    ],
  ],
};
