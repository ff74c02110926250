// Authors, licence and rights owner. Ours are free text, and the format has rules for them.
import type { Problem } from "../../problem/problem.ts";
import type { Remarker } from "../remarks.ts";
import type { PackageFormat } from "./versions.ts";

const PUBLIC_DOMAIN = "public domain";
const LICENSES = [PUBLIC_DOMAIN, "cc0", "cc by", "cc by-sa", "educational", "permission"];
/** Legacy has all authors in one text, which its tools split at these. */
const BETWEEN_AUTHORS = /,|\s(and|&)\s/;

type Credited = Pick<Problem, "authors" | "license" | "rightsOwner" | "source">;

/** The format's names stand for version 4.0 of Creative Commons, and 1.0 of CC0. */
function plainName(license: string): string {
  return license
    .toLowerCase()
    .replace(/[\s_-]+/g, "")
    .replace(/^(cc0)1\.0$|^(ccby(?:sa)?)4\.0$/, "$1$2");
}

function licenseOf(
  { authors, license, rightsOwner, source }: Credited,
  remark: Remarker,
): string | undefined {
  if (license === undefined || plainName(license) === "unknown") return undefined;
  const known = LICENSES.find((each) => plainName(each) === plainName(license));
  const isOwned = authors.length > 0 || Boolean(rightsOwner) || Boolean(source);
  if (known === undefined)
    remark("license", `the format knows only ${LICENSES.join(", ")}, so ${license} is left out`);
  else if (known === PUBLIC_DOMAIN || isOwned) return known;
  else remark("license", "the format takes it only with an author, a source or a rightsOwner, so add one");
  return undefined;
}

/** Gives the keys for the package's problem.yaml. */
export function creditKeys(problem: Credited, format: PackageFormat, remark: Remarker): object {
  const { authors, rightsOwner } = problem;
  const license = licenseOf(problem, remark);
  if (license === PUBLIC_DOMAIN && rightsOwner)
    remark("rightsOwner", "the format allows none for a problem in the public domain");
  const rights = { license, rights_owner: license === PUBLIC_DOMAIN ? undefined : rightsOwner };
  if (authors.length === 0) return rights;
  if (format !== "legacy") return { credits: { authors }, ...rights };
  for (const name of authors.length > 1 ? authors : [])
    if (BETWEEN_AUTHORS.test(name)) remark("author", `legacy takes ${name} for several people`);
  return { author: authors.join(", "), ...rights };
}
