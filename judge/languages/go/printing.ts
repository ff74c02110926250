import { forNumber, only, opensList, WITH_EXPONENT, type Printing } from "../../verdict/printing.ts";

export const GO_PRINTING: Printing = {
  exactIntegers: "Use int64 or math/big throughout; math.Pow gives a float64.",
  notANumber: "0.0 / 0.0, or math.Sqrt or math.Log of a negative number",
  hints: [
    [
      forNumber(WITH_EXPONENT),
      'Println gives a large or small float64 an exponent. Print an integer type, or use Printf("%.9f").',
    ],
    [opensList(/^\[+(\]|-?\d)/), "A slice was printed whole. Print its elements, with spaces between them."],
    [
      only(/%!\w?\(/),
      "A verb of Printf does not fit its argument. Use %d for an integer, and %f for a float64.",
    ],
    [only(/^0x[\da-f]{8,}$/), "A pointer was printed. Print the value that it points to."],
  ],
};
