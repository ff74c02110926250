// This builds a Cargo package with rustc alone: first its library and those that it has by path, and then its program.
import { basename, dirname, join, relative } from "node:path";
import * as z from "zod/mini";
import { shellWord } from "../../core/shell.ts";
import type { Plan, Project } from "../../program/projects/project.ts";
import { pathPrefixes } from "../../store/paths.ts";

/** A value that is not as Cargo documents it, or that comes from a workspace, counts as missing. */
const TEXT = z.catch(z.optional(z.string()), undefined);
const MANIFEST = z.object({
  package: z.object({ name: z.string(), version: TEXT, edition: z.optional(z.unknown()) }),
  lib: z.optional(z.object({ name: TEXT, path: TEXT })),
  dependencies: z.optional(z.record(z.string(), z.catch(z.object({ path: TEXT }), { path: undefined }))),
});

interface Package extends z.infer<typeof MANIFEST> {
  readonly folder: string;
}

const crateName = (name: string): string => name.replaceAll("-", "_");

async function packagesOf({ texts }: Project): Promise<Package[]> {
  const { parse } = await import("smol-toml");
  return [...texts].flatMap(([path, text]) => {
    try {
      return basename(path) === "Cargo.toml" ? { ...MANIFEST.parse(parse(text)), folder: dirname(path) } : [];
    } catch {
      // The manifest is a workspace's, or damaged. The program may still build without it.
      return [];
    }
  });
}

function withEdition(command: readonly string[], { package: { edition = "2015" } }: Package): string[] {
  return command.map((word, at) =>
    command[at - 1] === "--edition" && typeof edition === "string" ? edition : word,
  );
}

/** Gives undefined where the program lies in no package. */
export async function cargoPlan(project: Project): Promise<Plan | undefined> {
  const { main, texts, language } = project;
  const { build = [], flags = [] } = language;
  const packages = await packagesOf(project);
  const packageAt = (folder: string): Package | undefined => packages.find((each) => each.folder === folder);
  const own = [".", ...pathPrefixes(dirname(main))].map(packageAt).findLast(Boolean);
  if (!own) return undefined;
  const commands = new Map<Package, string>();
  const begun = new Set<Package>();

  /** Plans the library's build, and gives the words that link it. Canvas keeps no folders, so there may be no src. */
  function link(of: Package | undefined, alias?: string): string[] {
    const places = of ? [of.lib?.path ?? "src/lib.rs", "lib.rs"].map((path) => join(of.folder, path)) : [];
    const source = places.find((path) => texts.has(path));
    if (!of || source === undefined) return [];
    const name = crateName(of.lib?.name ?? of.package.name);
    if (!begun.has(of)) {
      begun.add(of);
      const words = [build[0], ...withEdition(flags, of), "--crate-type=rlib", `--crate-name=${name}`];
      const command = [...words, "-L.", ...linkDependencies(of)].map(shellWord).join(" ");
      commands.set(of, `${command} "$0"/${shellWord(relative(dirname(main), source))}`);
    }
    return [`--extern=${crateName(alias ?? name)}=lib${name}.rlib`];
  }

  function linkDependencies({ folder, dependencies = {} }: Package): string[] {
    return Object.entries(dependencies).flatMap(([alias, { path }]) =>
      path === undefined ? [] : link(packageAt(join(folder, path, ".")), alias),
    );
  }

  const links = [...link(own), ...linkDependencies(own)];
  const { name, version = "0.0.0" } = own.package;
  const script = [
    `export CARGO_PKG_NAME=${shellWord(name)} CARGO_PKG_VERSION=${shellWord(version)}`,
    ...commands.values(),
    'exec "$@"',
  ].join(" && ");
  return {
    units: [],
    build: ["/bin/sh", "-c", script, "{folder}", ...withEdition(build, own), "-L.", ...links],
    isLikeliest: true,
  };
}
