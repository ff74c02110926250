import { behindStandIn } from "../../program/abilities/locating.ts";
import { NATIVE_LANE } from "../../program/abilities/native-lane.ts";
import { BINARY } from "../../program/abilities/packaging.ts";
import type { Language } from "../../program/language.ts";
import { READS_AS_RULES } from "../../program/listed-reads.ts";
import { askedFor } from "../../program/projects/project.ts";
import { LEXICON } from "./lexicon.ts";
import { RUST_PRINTING } from "./printing.ts";

const RUST_IMPORT = /\bmod\s+(?:r#)?(\w+)\s*;|(?:\binclude\w*!\s*[([{]|\bpath\s*=)\s*(?:r#*)?"([^"]+)"/g;

const EXAMPLE = `fn main() {
    let mut text = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
    let sum: i64 = text.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()).sum();
    println!("{sum}");
}
`;

export const RUST: Language = {
  id: "rust",
  name: "Rust",
  extensions: [".rs"],
  rank: 6,
  build: [
    "rustc",
    "{flags}",
    "--crate-name",
    "main",
    `--emit=link={build}/main,dep-info={build}/${READS_AS_RULES}`,
    "{main}",
  ],
  listsReads: "for the build",
  flags: ["-O", "--edition", "2021", "-C", "strip=debuginfo"],
  run: ["{build}/main"],
  keepsDefaults: true,
  locate: { rustc: behindStandIn(["--print", "sysroot"], "bin/rustc") },
  comment: "//",
  lexicon: LEXICON,
  imports: (source) =>
    Array.from(source.matchAll(RUST_IMPORT)).flatMap(
      ([, name, path]) => path ?? [`${name}.rs`, `${name}/mod.rs`],
    ),
  // A module that is written in braces adds its name, or its #[path], to the folder of those inside it.
  computesPath: /\bmod\s+\w+\s*\{/,
  computesImports: /\bmod\s+\$|\binclude\w*!\s*[([{]\s*(?!r?#*"|\s)/,
  planner: {
    uses: askedFor,
    plans: async (project) =>
      [(await (await import("./project.ts")).cargoPlan(project)) ?? [], { units: [] }].flat(),
  },
  conventions: {
    telltale: { sign: /^(?:pub +)?fn +\w+ *[(<]|^impl +\w/m, rank: 5 },
    buildFile: /^cargo\.toml$/i,
    toolFile: /^build\.rs$/,
    fixedName: /^lib\.rs$/,
    outputs: [[/^Cargo\.toml$/, ["target"]]],
  },
  hashing: "random keys",
  outOfMemory: /^memory allocation of \d+ bytes failed/m,
  stackOverflow: /has overflowed its stack/,
  hasArraysOnStack: true,
  printing: RUST_PRINTING,
  crash: /(?<=panicked at .*:\n).+|panicked at '.*'/,
  selfTest: "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
  install: "apt install rustc",
  starter: () => "fn main() {\n}\n",
  example: EXAMPLE,
  lane: NATIVE_LANE,
  packaging: { scripts: ({ main }) => ({ build: `rustc -O --edition 2021 -o main ${main}`, run: BINARY }) },
};
