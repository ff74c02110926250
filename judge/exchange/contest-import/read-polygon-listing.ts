import { YamlFile } from "../../problem/yaml-file.ts";
import type { PackageFiles } from "../icpc/package-yaml.ts";
import { elementsAt, faultAt, parseXml } from "../polygon/xml.ts";
import { POLYGON_FILE, type ListedProblem, type Listing } from "./listing.ts";

/** Reads Polygon's contest.xml, which gives only a name, and each problem's letter and address. */
export async function readPolygonListing(tree: PackageFiles): Promise<Listing> {
  const contest = await parseXml(YamlFile.readText(tree.use(POLYGON_FILE), POLYGON_FILE), POLYGON_FILE);
  const names = elementsAt(contest, "names/name").map(({ attributes }) => attributes);
  const main =
    names.find((name) => name.get("main") === "true") ??
    names.find((name) => name.get("language") === "english") ??
    names.at(0);
  const problems = elementsAt(contest, "problems/problem").map((problem): ListedProblem => {
    const { attributes, file, line } = problem;
    const url = attributes.get("url");
    const name = /([^/\\]+?)(?:\.zip)?\/?$/.exec(attributes.get("path") ?? url ?? "")?.[1];
    if (name === undefined)
      throw faultAt(problem, "This problem has no url.\nDownload the contest's package again, or mend it.");
    return { name, url, label: attributes.get("index")?.toUpperCase(), place: { file, line } };
  });
  return { files: [POLYGON_FILE], rules: { title: main?.get("value") }, problems };
}
