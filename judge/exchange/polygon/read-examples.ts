// What Polygon keeps beside a statement's text: the examples as they are printed, and who wrote it.
import { basename } from "node:path";
import * as z from "zod/mini";
import { YamlFile } from "../../problem/yaml-file.ts";
import type { FileBody } from "../draft.ts";
import { keepShownSamples } from "../shown-samples.ts";
import type { Test } from "./read-tests.ts";
import type { PolygonReading } from "./reading.ts";
import { elementsAt } from "./xml.ts";

const propertiesSchema = z.object({
  authorName: z.nullish(z.string()),
  sampleTests: z.nullish(z.array(z.object({ input: z.nullish(z.string()), output: z.nullish(z.string()) }))),
});

type Properties = z.output<typeof propertiesSchema>;

/** The files and folders of each language's statement, with English first. */
function statementFolders({ tree }: PolygonReading): string[] {
  const isEnglish = (folder: string): number => Number(basename(folder) === "english");
  return [...tree.children("statements"), ...tree.children("statement-sections")].toSorted(
    (a, b) => isEnglish(b) - isEnglish(a),
  );
}

export function readProperties(reading: PolygonReading): Properties {
  const { tree, draft } = reading;
  const file = statementFolders(reading)
    .map((folder) => `${folder}/problem-properties.json`)
    .find((each) => tree.has(each));
  if (file === undefined) return {};
  try {
    return propertiesSchema.parse(JSON.parse(YamlFile.readText(tree.use(file), file)));
  } catch {
    draft.notes.remark(file, "it cannot be read, so its author is not taken");
    return {};
  }
}

/** The examples are numbered by their place among the samples, and not as the tests are. */
export function readExamples(reading: PolygonReading, tests: readonly Test[], properties: Properties): void {
  const { tree, draft } = reading;
  const folders = statementFolders(reading);
  const shown = (name: string, text: string | null | undefined): FileBody | undefined => {
    const file = folders.map((folder) => `${folder}/${name}`).find((each) => tree.has(each));
    return file !== undefined ? tree.use(file) : typeof text === "string" ? Buffer.from(text) : undefined;
  };
  const samples = tests
    .filter((test) => test.sample)
    .map((test, at) => {
      const name = `example.${String(at + 1).padStart(2, "0")}`;
      const { input, output } = properties.sampleTests?.[at] ?? {};
      return { test, judged: test.sample, input: shown(name, input), output: shown(`${name}.a`, output) };
    })
    .filter(({ test, input }) => {
      if (!test.generated || input !== undefined) return true;
      const why = "it is generated, so it is judged but not shown as a sample";
      draft.notes.remark(`test ${tests.indexOf(test) + 1}`, why);
      return false;
    });
  keepShownSamples(draft, samples, elementsAt(reading.problem, "assets/interactor").length > 0);
}
