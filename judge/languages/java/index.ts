import type { Language } from "../../program/language.ts";
import { JAVA_DRIVER } from "./driver/driver.ts";
import { HEAP, heapMiBFor, retryJvm } from "./heap.ts";
import { LEXICON } from "./lexicon.ts";
import { javaNames } from "./names.ts";
import { JAVA_PRINTING } from "./printing.ts";
import { javaPlanner } from "./project.ts";
import { EXAMPLE, javaStub } from "./starters.ts";

export const JAVA: Language = {
  id: "java",
  name: "Java",
  extensions: [".java"],
  rank: 5,
  build: [
    "javac",
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "{flags}",
    "-encoding",
    "UTF-8",
    "-sourcepath",
    "{folder}",
    "-d",
    "{build}",
    "{sources}",
  ],
  // A small start and a small young generation keep garbage from passing for live memory.
  run: [
    "java",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xss{stackKiB}k",
    "-Xms8m",
    HEAP,
    "-XX:MaxNewSize={youngMiB}m",
    "-Dfile.encoding=UTF-8",
    "-cp",
    "{build}",
    "{class}",
  ],
  placeholders: (memoryMiB) => ({ heapMiB: heapMiBFor(memoryMiB) }),
  rerun: retryJvm,
  onlineJudge: { flag: "-DONLINE_JUDGE=true", after: /(^|\/)java$/ },
  keepsDefaults: true,
  planner: javaPlanner,
  conventions: {
    telltale: {
      sign: /\bSystem\.(?:out|in)\b|^import +javax?\.|\bvoid +main *\( *String|^public +(?:final +)?class\b|^[ \t]+public +[\w<>[\], ]+\(/m,
      rank: 3,
    },
    buildFile: /^(pom\.xml|build\.gradle(\.kts)?|manifest\.mf|project\.properties)$/i,
    testLibrary: /^[ \t]*import\s+(?:static\s+)?(?:org\.junit|junit|org\.testng)\b/m,
    outputs: [
      [/^pom\.xml$/, ["target"]],
      [/^(build\.gradle(\.kts)?|build\.xml)$/, ["build", "dist"]],
    ],
    madeByTool: /\/(?:(?:element|package)-list|jacoco-resources\/.*)$/s,
  },
  names: javaNames,
  comment: "//",
  lexicon: LEXICON,
  outOfMemory: /java\.lang\.OutOfMemoryError/,
  stackOverflow: /java\.lang\.StackOverflowError/,
  printing: JAVA_PRINTING,
  crash: /(?<=^Exception in thread "[^"]*" ).*/m,
  endOfInput:
    /^Exception in thread "main" java\.util\.NoSuchElementException.*\n\s+at (?:java\.base\/)?java\.util\.Scanner\./m,
  uncaught: { status: 1, sign: /^Exception in thread/ },
  startMs: 70,
  selfTest:
    "public class Main { public static void main(String[] a) throws Exception { System.in.transferTo(System.out); } }",
  install: "apt install default-jdk",
  starter: () =>
    "public class Main {\n    public static void main(String[] args) throws Exception {\n    }\n}\n",
  example: EXAMPLE,
  driver: { ...JAVA_DRIVER, stub: javaStub },
  starterReader: async () => (await import("./starter-code.ts")).JAVA_STARTERS,
  packaging: {
    scripts: ({ sources, className }) => ({
      build: `javac -encoding UTF-8 -d . ${sources}`,
      run: `java -cp "$here" ${className}`,
    }),
  },
};
