// Every language that the judge knows. A new one is a folder, and a line here.
export { C, CPP } from "./c/index.ts";
export { CSHARP } from "./csharp/index.ts";
export { GO } from "./go/index.ts";
export { JAVA } from "./java/index.ts";
export { KOTLIN } from "./kotlin/index.ts";
export { JAVASCRIPT, TYPESCRIPT } from "./node/index.ts";
export { PYPY } from "./pypy/index.ts";
export { PYTHON } from "./python/index.ts";
export { RUST } from "./rust/index.ts";
