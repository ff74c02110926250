// Kotlin is compiled for the JVM, and runs on the same Java as Java's programs do.
import type { NamedFiles } from "../../problem/rules.ts";
import { reopened } from "../../program/abilities/starter.ts";
import type { Language } from "../../program/language.ts";
import { HEAP, heapMiBFor, retryJvm } from "../java/heap.ts";
import { JAVA } from "../java/index.ts";
import { LEXICON } from "./lexicon.ts";
import { COMPILER_JAR, locateKotlin } from "./locate.ts";
import { KOTLIN_PRINTING } from "./printing.ts";
import { kotlinPlanner } from "./project.ts";
import { isProgram, kotlinNames } from "./source.ts";

const EXAMPLE = `fun main() {
    val words = System.\`in\`.bufferedReader().readText().trim().split(Regex("\\\\s+"))
    println(words.drop(1).sumOf { it.toLong() })
}
`;

function starter(files: NamedFiles): string {
  const opening = reopened(files, (file, mode) => {
    const name = file.replaceAll("$", "\\$");
    return mode === "r"
      ? `    System.setIn(java.io.FileInputStream(${name}))\n`
      : `    System.setOut(java.io.PrintStream(${name}))\n`;
  });
  return `fun main() {\n${opening}}\n`;
}

export const KOTLIN: Language = {
  id: "kotlin",
  name: "Kotlin",
  extensions: [".kt"],
  build: [
    "java",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:TieredStopAtLevel=1",
    // Checking the compiler's own classes takes a fifth of a build.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-Xms256m",
    "-Xmx1500m",
    "-Xss32m",
    // For colours it would unpack a library to /tmp.
    "-Dkotlin.colors.enabled=false",
    "-cp",
    COMPILER_JAR,
    "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
    "-nowarn",
    "-Xdisable-default-scripting-plugin",
    "{flags}",
    "-d",
    "{build}",
    "{sources}",
  ],
  run: [
    "java",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    // With these pages, the JVM needs several times the stack's size to report that it is full.
    "-XX:StackReservedPages=0",
    "-Xss{threadKiB}k",
    "-Xms8m",
    HEAP,
    "-XX:MaxNewSize={youngMiB}m",
    "-Dfile.encoding=UTF-8",
    "{class}",
  ],
  placeholders(memoryMiB) {
    const heapMiB = heapMiBFor(memoryMiB);
    // The JVM refuses a stack of more than 1 GiB.
    return { heapMiB, threadKiB: 1024 * Math.min(heapMiB, 1024) };
  },
  rerun: retryJvm,
  onlineJudge: JAVA.onlineJudge,
  programs: ["kotlinc"],
  locate: { kotlinc: locateKotlin },
  install:
    "apt install default-jdk && snap install --classic kotlin\nApt's own Kotlin is too old. Conda has a new one: conda install -c conda-forge kotlin",
  comment: "//",
  lexicon: LEXICON,
  names: kotlinNames,
  mainFunction: { test: isProgram },
  planner: kotlinPlanner,
  plansEveryFolder: true,
  conventions: {
    telltale: { sign: /^fun +\w+ *\(/m, rank: 2 },
    testLibrary: /^[ \t]*import\s+(kotlin\.test|org\.junit|io\.kotest)\b/m,
    reading: /System\.`in`/,
  },
  outOfMemory: JAVA.outOfMemory,
  stackOverflow: JAVA.stackOverflow,
  crash: /(?<=^Exception in thread "[^"]*" |^Caused by: ).*|^Error: .*/m,
  endOfInput: new RegExp(
    String.raw`${JAVA.endOfInput!.source}|^Exception in thread "main" kotlin\.io\.ReadAfterEOFException`,
    "m",
  ),
  uncaught: JAVA.uncaught,
  printing: KOTLIN_PRINTING,
  startMs: 70,
  selfTest: "fun main() = println(readLine())",
  starter,
  example: EXAMPLE,
  packaging: {
    scripts: ({ sources, className }) => ({
      build: `kotlinc -nowarn -include-runtime -d main.jar ${sources}`,
      run: `java -cp "$here"/main.jar ${className}`,
    }),
  },
};
