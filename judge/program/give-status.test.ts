import { expect, test } from "vitest";
import { givenStatus } from "./give-status.ts";

const mended = (source) => givenStatus({ source }, /\bvoid\s+main\s*\(/).source;

test("only main gets a status, and only its own bare returns", () => {
  const helper = "void f() { return; }\n";
  expect(mended(`${helper}void main() { if (a) { puts("} return;"); return ; } return 1; }\n${helper}`)).toBe(
    `${helper}int main() { if (a) { puts("} return;"); return 0; } return 1; }\n${helper}`,
  );
});

test("a declaration has no body, and a comment is no code", () => {
  expect(mended("void main();\nvoid f() { return; } // void main(")).toBe(
    "int main();\nvoid f() { return; } // void main(",
  );
});
