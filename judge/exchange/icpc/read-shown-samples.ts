import { keepShownSamples } from "../shown-samples.ts";
import type { PackageCase } from "./read-data.ts";
import type { IcpcReading } from "./reading.ts";

const SAMPLE_FILE = /^(data\/sample\/(?!.*\.files\/).+?)\.(in|in\.statement|interaction)$/;

/** A sample may be one that is only shown, with no input to judge. */
export function readShownSamples({ tree, draft }: IcpcReading, cases: readonly PackageCase[]): void {
  const names = new Map(cases.map(({ path, name }) => [path, name]));
  const paths = new Set(tree.files.flatMap((file) => SAMPLE_FILE.exec(file)?.[1] ?? []));
  const samples = [...paths].map((path) => {
    const taken = (ending: string): string | undefined =>
      tree.has(path + ending) ? tree.use(path + ending) : undefined;
    const name = names.get(path);
    const judged = name === undefined ? undefined : { name, input: taken(".in"), answer: taken(".ans") };
    const interaction = taken(".interaction");
    if (interaction !== undefined) return { judged, interaction };
    return { judged, input: taken(".in.statement"), output: taken(".ans.statement") ?? taken(".out") };
  });
  keepShownSamples(draft, samples);
}
