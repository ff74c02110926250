// These hints explain how a Python program prints what its author did not mean.
import {
  forNumber,
  hasPointZero,
  LARGE,
  LIST,
  only,
  opensList,
  SMALL,
  type Printing,
} from "../../verdict/printing.ts";

export const PYTHON_PRINTING: Printing = {
  exactIntegers: "Keep to int: divide with //, and not with /.",
  notANumber: "inf - inf, or inf * 0",
  hints: [
    [
      forNumber(LARGE),
      "Python prints a float from 1e16 up with an exponent. Keep to int, and divide with //.",
    ],
    [forNumber(SMALL), 'Python prints a float below 1e-4 with an exponent. Print f"{value:.9f}".'],
    [hasPointZero, "Python prints a whole float with .0 after it. Divide with //, or print int(value)."],
    [opensList(LIST), "A list was printed whole. Use print(*values)."],
    [opensList(/^\([-\d'"].*,\)?$/), "A tuple was printed whole. Use print(*values)."],
    [
      only(/^None$/),
      "None was printed: look for a missing return, or a method such as sort() that returns nothing.",
    ],
    [only(/^b'/), "Bytes were printed. Print value.decode()."],
    [
      only(/^<(map|generator|filter|zip)$/),
      "An iterator was printed, and not its values. Use print(*values).",
    ],
  ],
};
