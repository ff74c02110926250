// To be profiled, Python runs under sampler.py.
import { join } from "node:path";
import { sumOf } from "../../core/collections.ts";
import type { Content } from "../../core/content.ts";
import { OUTSIDE_USER_CODE, type Profiler, type ProfileSample } from "../../program/abilities/profiler.ts";
import { underScript } from "./scripts.ts";

export const profilePython: Profiler = ({ store }, _request, plain, timeMs) => {
  const program = underScript(store, plain, "sampler.py", `profile(${timeMs / 1000})\n`);
  const textOf = (content: Content | undefined): string => (content ? store.text(content) : "");
  const sampleOf = (ms: number, file: string, line: string, name: string): ProfileSample => ({
    ms,
    name: file ? name.replace("<module>", "(top level)").replaceAll(".<locals>", "") : OUTSIDE_USER_CODE,
    path: file ? join(plain.base ?? "/", file) : undefined,
    line: Number(line) || undefined,
  });
  return {
    program,
    patience: 1,
    read({ files, cpuMs, killedFor }) {
      const samples = Array.from(
        textOf(files.samples).matchAll(/^(.*)\t(.*)\t(.*)\t(.*)\n/gm),
        ([, ms, file, line, name]) => sampleOf(Number(ms), file, line, name),
      );
      const last = new RegExp(
        String.raw`/${program.tree.hash}/((?:.*/)?[^./][^/]*)", line (\d+) in (.*)`,
      ).exec(textOf(files.stack));
      const unseenMs = cpuMs - sumOf(samples, ({ ms }) => ms);
      return last && killedFor && unseenMs > cpuMs / 10
        ? [...samples, sampleOf(unseenMs, last[1], last[2], last[3])]
        : samples;
    },
  };
};
