import { renderSlowest } from "../../report/slowest.ts";
import { renderStress } from "../../report/stress.ts";
import { slowest } from "../../workflows/slowest.ts";
import { stress, type StressOptions } from "../../workflows/stress.ts";
import { EXIT, reported, type CommonFlags, type Context, type Outcome } from "../context.ts";

type StressFlags = Pick<StressOptions, "seed" | "against" | "save"> &
  CommonFlags & { readonly time: number; readonly slowest?: boolean };

export async function perform(
  context: Context,
  id: string,
  solution: string,
  flags: StressFlags,
): Promise<Outcome> {
  const { time: timeMs, seed, against, save, sandbox } = flags;
  const repeat = [
    "stress",
    id,
    solution,
    ...(flags.slowest ? ["--slowest"] : []),
    ...(against === undefined ? [] : ["--against", against]),
    ...(save ? [] : ["--no-save"]),
    ...(sandbox ? ["--sandbox", sandbox] : []),
  ];
  const options = { timeMs, seed, against, save, stop: context.signal };
  if (flags.slowest) {
    const found = await context.session((services) => slowest(services, id, solution, options), {
      signal: undefined,
    });
    const exitCode = found.slowest?.brokeLimit ? EXIT.unexpected : EXIT.ok;
    return reported(found, (_, look) => renderSlowest(found, repeat, look), exitCode);
  }
  // Ctrl-C ends the hunt but not the session, which is still needed to confirm the smallest failure.
  const result = await context.session((services) => stress(services, id, solution, options), {
    signal: undefined,
  });
  const exitCode = result.counterexample ? EXIT.unexpected : EXIT.ok;
  return reported(result, (_, look) => renderStress(result, repeat, look), exitCode);
}
