// Go programs that add two numbers, in the ways and layouts that people have.
import { inFolder } from "./exchange-support.ts";
import { utf16 } from "./support.ts";

/** Its `body` is line 5, and has a and b. */
export const go = (body, imports = [], rest = "") =>
  `package main\nimport (${["fmt", ...imports].map((path) => `"${path}"`).join("; ")})\nfunc main() {\n` +
  `var a, b int; fmt.Scan(&a, &b)\n${body}\n}\n${rest}\n`;

export const SUM_GO = go("fmt.Println(a + b)");
export const USES_ADD = go("fmt.Println(add(a, b))");
export const ADD = "package main\nfunc add(a, b int) int { return a + b }\n";
export const WRONG_ADD = ADD.replace("+", "-");
export const CALC = "package calc\nfunc Add(a, b int) int { return a + b }\n";
export const usingCalc = (path) => go("fmt.Println(calc.Add(a, b))", [path]);
export const goMod = (more = "", version = "1.19") => `module example.com/sum\n\ngo ${version}\n${more}`;

const TEST =
  'package main\nimport ("testing"; _ "github.com/stretchr/testify")\nfunc TestAdd(t *testing.T) {}\n';

/** Each is right. */
export const LAYOUTS = {
  "a_test.go": SUM_GO,
  "sol_windows.go": SUM_GO,
  "1.go": SUM_GO,
  "-my (é) v@2.go": SUM_GO,
  "CAPITAL.GO": SUM_GO,
  "windows.go": `\ufeff${SUM_GO.replaceAll("\n", "\r\n")}`,
  "utf16.go": utf16(SUM_GO),
  "ignored.go": `//go:build ignore\n\n${SUM_GO}`,
  "shadows.go": go(
    "fmt.Println(max(a, b) + len + debug)",
    [],
    "type int = int64\nvar len, nil, debug, syscall, true int = 1, 0, 0, 0, 0\nfunc max(a, b int) int { return b }",
  ),
  ...inFolder("several files", {
    "main.go": USES_ADD,
    "add.go": ADD,
    "add_windows.go": WRONG_ADD,
    "add_test.go": TEST,
    "_draft.go": WRONG_ADD,
    "brute.go": go("fmt.Println(0)"),
  }),
  ...inFolder("odd names", { "sum_test.go": USES_ADD, "(add).go": ADD }),
  ...inFolder("module", {
    "go.mod": goMod(
      "toolchain go1.99.0\nrequire (\n\tgithub.com/stretchr/testify v1.8.0\n)\n",
      "1.19.99",
    ).replaceAll("\n", "\r\n"),
    "cmd/my sum/main.go": usingCalc("example.com/sum/internal/calc"),
    "internal/calc/calc.go": CALC,
    "internal/calc/calc_test.go": TEST,
    "unused/broken.go": "func (",
  }),
  ...inFolder("command", {
    "go.mod": goMod(),
    "cmd/sum/main.go": usingCalc("example.com/sum/calc"),
    "calc/calc.go": CALC,
    "calc/calc_windows.go": CALC,
  }),
  ...inFolder("replaced", {
    "go.mod": goMod("require example.com/calc v0.0.0\nreplace example.com/calc => ./lib\n"),
    "main.go": usingCalc("example.com/calc"),
    "lib/go.mod": "module example.com/calc\ngo 1.18\n",
    "lib/calc.go": CALC,
  }),
  ...inFolder("vendored", {
    "go.mod": goMod("require example.com/calc v1.0.0\n"),
    "main.go": usingCalc("example.com/calc"),
    "vendor/modules.txt": "# example.com/calc v1.0.0\n## explicit; go 1.18\nexample.com/calc\n",
    "vendor/example.com/calc/calc.go": CALC,
  }),
  ...inFolder("embeds", {
    "main.go": go(
      "_ = embed.FS{}; fmt.Println(a + len(two))",
      ["embed"],
      "//go:embed data/*.txt\nvar two string",
    ),
    "data/two.txt": "ab",
  }),
};

/** By name: the files; and the verdict with a part of its message, unless that is AC. */
export const HAND_INS = {
  underscore: [{ "_x.go": SUM_GO }],
  tests: [{ "go.mod": goMod(), "sum.go": USES_ADD, "add.go": ADD, "add_test.go": TEST }],
  drafts: [
    { "sum.go": USES_ADD, "add.go": ADD, "add_old.go": WRONG_ADD, "old/sum.go": go("fmt.Println(0)") },
  ],
  "a broken file": [{ "sum.go": USES_ADD, "add.go": ADD, "notes.go": "package main\nfunc later( {\n" }],
  "a method that only an interface calls": [
    {
      "sum.go": go("fmt.Println(sum{a, b})", [], "type sum struct{ a, b int }"),
      "show.go":
        'package main\nimport "fmt"\nfunc (s sum) String() string { return fmt.Sprint(s.a + s.b) }\n',
      "notes.go": "package main\nfunc later( {\n",
    },
  ],
  "an editor's first file": [
    {
      "sum.go": SUM_GO,
      "main.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println("Hello, World") }\n',
    },
  ],
  packages: [
    { "sum/go.mod": goMod(), "sum/cmd/main.go": usingCalc("example.com/sum/calc"), "sum/calc/c.go": CALC },
  ],
  "a fault in a helper": [
    { "src/sum.go": USES_ADD, "src/add.go": ADD.replace("b }", "c }") },
    "CE",
    /^src\/add.go:2:/,
  ],
  "a panic in a helper": [
    { "sum.go": USES_ADD, "add.go": ADD.replace("a + b", "a / (b - b)") },
    "RE",
    /divide by zero \(add.go:2\)/,
  ],
  "two programs": [{ "a.go": SUM_GO, "b.go": go("fmt.Println(b + a)") }, "SKIP", /several programs/],
};

const FILL = "for at := range live { live[at] = 1 }";
const CHURN =
  "for range [2000]int{} { junk = make([]byte, 1<<20); for at := 0; at < 1<<20; at += 4096 { junk[at] = 1 } }";
const DEEP = "func deep(n int) int { if n == 0 { return 0 }; return deep(n-1) + 1 }";

/** By name: the source, its verdict under 256 MiB, and a part of its message. */
export const ENDINGS = {
  "churns.go": [
    go(
      `live := make([]byte, 150<<20); ${FILL}; ${CHURN}; fmt.Println(a + b*int(live[9]))`,
      [],
      "var junk []byte",
    ),
    "AC",
  ],
  "globals.go": [
    go(
      `live := make([]byte, 90<<20); ${FILL}; for at := range table { table[at] = 1 }; ${CHURN}; fmt.Println(a + b*int(live[9]*table[b]))`,
      [],
      "var junk []byte\nvar table [110 << 20]byte",
    ),
    "AC",
  ],
  "keeps.go": [go(`live := make([]byte, 400<<20); ${FILL}; fmt.Println(a + b*int(live[9]))`), "MLE"],
  "huge.go": [go("fmt.Println(len(make([]int, a<<42)))"), "MLE", /one allocation/],
  "deep.go": [go("fmt.Println(deep(3000000) / 1000000)", [], DEEP), "AC"],
  "endless.go": [go("fmt.Println(deep(-1))", [], DEEP), "MLE", /recursion was too deep/],
  "noisy.go": [
    go('for range [5000]int{} { println("so far") }; fmt.Println(deep(-1))', [], DEEP),
    "MLE",
    /recursion was too deep/,
  ],
  "early.go": [
    go("fmt.Println(never)", [], `${DEEP}\nvar never = deep(-1)`),
    "MLE",
    /recursion was too deep/,
  ],
  "goroutines.go": [
    go(
      "ones := make(chan int); for range [20000]int{} { go func() { ones <- 1 }() }\n" +
        "for range [20000]int{} { a += <-ones }; fmt.Println(add(a-20000, b) * runtime.GOMAXPROCS(0))",
      ["runtime"],
      "func add[T int | string](a, b T) T { return a + b }",
    ),
    "AC",
  ],
  "index_test.go": [
    go('print("so far"); fmt.Println([]int{1}[b])'),
    "RE",
    /^panic: runtime error: index out of range \[2\] with length 1 \(solutions\/p\/index_test.go:5\)$/,
  ],
  "deadlock.go": [go("<-make(chan int)"), "RE", /deadlock! \(solutions\/p\/deadlock.go:5\)/],
  "exits.go": [go("os.Exit(3)", ["os"]), "RE", /exited with status 3/],
  "two faults_linux.go": [
    go("x := 1\nvar y error = 1"),
    "CE",
    /^solutions\/p\/two faults_linux.go:5:1: .*\bx\b/m,
  ],
  "library.go": [CALC, "CE", /library.go:1: A program must be in package main/],
  "typo.go": [go("", ["fmtt"]), "CE", /^solutions\/p\/typo.go:2:\d+: package fmtt is not in \w+$/],
  "third.go": [usingCalc("github.com/x/calc"), "CE", /^solutions\/p\/third.go:2:.*\n.*no third-party module/],
  "cgo.go": [go("", ["C"]), "CE", /without cgo/],
};
