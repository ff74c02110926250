// Put in front of every program. The first use of `console` loads Node's streams, which under V8 flags
// misses Node's code cache and costs a fifth of a small run. So the first few plain lines are written
// directly, byte for byte as `console.log` would. Anything else goes the usual way, as does all that follows.
/* oxlint-disable no-console, typescript/unbound-method */

const PLAIN_LINES = 8;

function writeFirstLinesDirectly(): void {
  const { writeFileSync } = process.getBuiltinModule("fs");
  const stdout = Object.getOwnPropertyDescriptor(process, "stdout") ?? {};
  const { log, group } = console;
  let linesLeft = PLAIN_LINES;
  // A program that touches the stream may have changed it, or left writes waiting in it.
  Object.defineProperty(process, "stdout", {
    ...stdout,
    get() {
      linesLeft = 0;
      return Object.defineProperty(process, "stdout", stdout).stdout;
    },
  });
  console.group = console.groupCollapsed = (...label: unknown[]) => {
    linesLeft = 0;
    group(...label);
  };
  console.log = (...values: unknown[]) => {
    const [value] = values;
    const isPlain =
      values.length === 1 &&
      (typeof value === "string" || (typeof value === "number" && !Object.is(value, -0)));
    if (!isPlain || linesLeft <= 0) return log(...values);
    linesLeft--;
    try {
      writeFileSync(1, `${value}\n`);
    } catch {
      // `console.log` ignores a failed write too.
    }
  };
}

// The fast lane has a `process` and a `console` of its own.
if ("getBuiltinModule" in process) writeFirstLinesDirectly();
