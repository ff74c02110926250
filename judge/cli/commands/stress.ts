import { renderStress } from "../../report/stress.ts";
import { stress, type StressOptions } from "../../workflows/stress.ts";
import { EXIT, reported, type CommonFlags, type Context, type Outcome } from "../context.ts";

type StressFlags = Pick<StressOptions, "seed" | "against" | "save"> & CommonFlags & { readonly time: number };

export async function perform(
  context: Context,
  id: string,
  solution: string,
  flags: StressFlags,
): Promise<Outcome> {
  const { time: timeMs, seed, against, save, sandbox } = flags;
  // Ctrl-C ends the hunt but not the session, which is still needed to confirm the smallest failure.
  const result = await context.session(
    (services) => stress(services, id, solution, { timeMs, seed, against, save, stop: context.signal }),
    { signal: undefined },
  );
  const repeat = [
    "stress",
    id,
    solution,
    ...(against === undefined ? [] : ["--against", against]),
    ...(save ? [] : ["--no-save"]),
    ...(sandbox ? ["--sandbox", sandbox] : []),
  ];
  const exitCode = result.counterexample ? EXIT.unexpected : EXIT.ok;
  return reported(result, (_, look) => renderStress(result, repeat, look), exitCode);
}
