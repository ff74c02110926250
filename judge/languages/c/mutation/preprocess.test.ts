import { expect, test } from "vitest";
import { macrosIn, preprocess } from "./preprocess.ts";

const kept = (source) => preprocess(source, macrosIn([source])).text.match(/\w+/g);

test.for(["#if !__INCLUDE_LEVEL__", "#if __INCLUDE_LEVEL__ == 0", "#ifndef AGAIN\n#define AGAIN"])(
  "a source that includes itself after %s keeps both of its halves",
  (opening) => {
    const source = `${opening}\n#include __FILE__\nfirst;\n#else\nsecond;\n#ifdef LOCAL\nskipped;\n#endif\n#endif\n`;
    expect(kept(source)).toEqual(["first", "second"]);
    expect(kept(source.replace("#include __FILE__", "")) ?? []).not.toContain("second");
  },
);
