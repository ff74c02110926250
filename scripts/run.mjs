// This runs one of the TypeScript scripts in this folder, which Node 20 cannot do by itself.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, setUp } from "./setup.mjs";

await setUp();
const { build } = await import("esbuild");
const [name] = process.argv.splice(2, 1);
const outfile = join(root, "node_modules/.cache/scripts", `${name}.mjs`);
await build({
  entryPoints: [join(root, "scripts", `${name}.ts`)],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
});
await import(pathToFileURL(outfile).href);
