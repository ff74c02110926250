// This measures what the judge's own process uses, apart from the programs that it starts.
import { join } from "node:path";
import { folderOf, JUDGE, NODE, timed, type Figure } from "./tools.ts";

const MOST_JUDGE_MB = 300;
/** A whole assignment, or a class that is compared, may take more. */
export const MOST_CLASS_MB = 400;
const REPORT = `process.on("exit", () => {
  const [, peak] = /VmHWM:\\s*(\\d+)/.exec(require("fs").readFileSync("/proc/self/status", "utf8"));
  const { user, system } = process.cpuUsage();
  require("fs").writeSync(1, "\\n" + peak + " " + (user + system));
});`;

export class Usage {
  readonly #report = join(folderOf({ "report.cjs": REPORT }), "report.cjs");
  #peakMb = 0;

  /** Runs the judge with these words. */
  async of(root: string, words: readonly string[]): Promise<{ ms: number; cpuMs: number; stdout: string }> {
    const { ms, stdout } = await timed(root, [NODE, "-r", this.#report, JUDGE[1], ...words]);
    const end = stdout.lastIndexOf("\n");
    const [peakMb, cpuMs] = stdout
      .slice(end)
      .split(" ")
      .map((word) => Number(word) / 1000);
    this.#peakMb = Math.max(this.#peakMb, peakMb);
    return { ms, cpuMs, stdout: stdout.slice(0, end) };
  }

  /** Too much memory misses any bound. */
  withPeak({ ratio, text }: Figure, mostMb = MOST_JUDGE_MB): Figure {
    return {
      ratio: this.#peakMb < mostMb ? ratio : Infinity,
      text: `${text}; the judge peaked at ${Math.round(this.#peakMb)} MB`,
    };
  }
}
