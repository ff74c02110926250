// The exit status of C's `void main` is whatever was left in a register, and looks just like that of exit(1).
import { mapValues } from "../core/collections.ts";
import { withoutComments } from "./comments.ts";

const TEXT = /"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/g;
const BARE_RETURN = /^return\s*;/;

function mended(source: string, withoutStatus: RegExp): string {
  const code = withoutComments(source).replace(TEXT, (text) => " ".repeat(text.length));
  const marks = new RegExp(String.raw`(${withoutStatus.source})|\breturn\s*;|[{};]`, "g");
  let [result, copied, depth, isInMain] = ["", 0, 0, false];
  for (const { 0: mark, 1: head, index } of code.matchAll(marks)) {
    depth += Number(mark === "{") - Number(mark === "}");
    isInMain = head !== undefined || (isInMain && depth > 0);
    if (head === undefined && !(isInMain && BARE_RETURN.test(mark))) continue;
    result += source.slice(copied, index) + (head ? head.replace("void", "int") : "return 0;");
    copied = index + mark.length;
  }
  return result + source.slice(copied);
}

/** Gives the sources as they would be with a main function that ends with 0, unless the program gives another status. */
export function givenStatus(
  sources: Readonly<Record<string, string>>,
  withoutStatus: RegExp,
): Record<string, string> {
  return mapValues(sources, (source) => mended(source, withoutStatus));
}
