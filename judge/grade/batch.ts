// A run that is given its whole input, and whose output is checked afterwards.
import { PIPE_BYTES, type Job } from "../core/execution.ts";
import type { Ruling } from "../core/verdict.ts";
import type { NamedFiles } from "../problem/rules.ts";
import type { Program } from "../program/program.ts";
import { ruleOnRun } from "../program/symptoms.ts";
import { crashedCall } from "../verdict/returned.ts";
import { checkOutput, type Graded } from "./check.ts";
import { pardonFor } from "./pardon.ts";
import type { Services } from "./services.ts";
import type { Pass } from "./test-case.ts";

/** What HackerRank's OUTPUT_PATH leads to, unless the problem names a file. */
const OUTPUT_FILE = "judge-output";

export function withOutput(job: Job, { output = OUTPUT_FILE }: NamedFiles): Job {
  return { ...job, outputFile: output, env: { OUTPUT_PATH: output, ...job.env } };
}

/** A program that fails may have looked for its input, or left its output, in the wrong place. */
function adviceOnFiles({ verdict, message, run }: Graded, { input, output }: NamedFiles): string | undefined {
  const isSilent = verdict === "WA" && run.stdout.size === 0;
  if (isSilent && output === undefined && run.wroteFile)
    return "It made the file at OUTPUT_PATH, so that is its output, and stdout is not.";
  if (input !== undefined)
    return isSilent || verdict === "RE"
      ? `This problem's input is in the file ${input}, and stdin is empty.`
      : undefined;
  return verdict === "RE" && /ENOENT|FileNotFound|NoSuchFile/.test(message)
    ? "The input is on stdin. If the problem has it in a file, name that under files: in problem.yaml."
    : undefined;
}

function adviceOnCall(
  { store }: Services,
  { rules, input }: Pass,
  { verdict, output, run }: Graded,
): string | undefined {
  if (rules.signature?.methods && verdict === "RE") {
    const call = crashedCall(store.text(input), store.text(run.stdout));
    return call && `It crashed in ${call}.`;
  }
  if (!rules.signature?.isVoid || verdict !== "WA" || !output) return undefined;
  return store.text(input, output.size) === store.text(output)
    ? `${rules.signature.parameters[0].name} is as it was. Change it in place: what a void function returns does not count.`
    : undefined;
}

export async function gradeBatch(
  services: Services,
  program: Program,
  pass: Pass,
  files: NamedFiles,
  own: Job,
): Promise<Graded> {
  const given =
    files.input === undefined
      ? { stdin: pass.input }
      : { files: { ...own.files, [files.input]: pass.input } };
  const { pipes } = program.language;
  const job = { ...withOutput(own, files), ...given, pipes: pipes && true };
  const run = await services.runner.execute(job, services.signal);
  const missing: Ruling | undefined =
    files.output === undefined || run.wroteFile
      ? undefined
      : {
          verdict: "WA",
          message: `it wrote no ${files.output}\nThis problem's output goes to that file, and not to stdout.`,
        };
  const crash = ruleOnRun(program, job, run);
  const pardon = crash?.verdict === "RE" ? await pardonFor(services, program, pass, job, run) : undefined;
  const failure = (pardon ? undefined : crash) ?? missing;
  const ruling =
    failure ?? (await checkOutput(services, pass, run.stdout, job.cache, program.language.printing));
  const mayLoseOutput = program.mayLoseOutput && !run.wroteFile && run.stdout.size > PIPE_BYTES;
  const notes = pipes && mayLoseOutput ? [...(ruling.notes ?? []), pipes.onLostOutput] : ruling.notes;
  const output = failure ? undefined : run.stdout;
  const graded = { ...ruling, notes, run, output, ...(pardon === "input" && { pardoned: crash }) };
  const advice = pass.rules.signature ? adviceOnCall(services, pass, graded) : adviceOnFiles(graded, files);
  return advice ? { ...graded, message: `${ruling.message}\n${advice}` } : graded;
}
