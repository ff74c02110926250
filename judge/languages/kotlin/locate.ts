// The compiler is a jar, which the judge starts itself: the kotlinc script takes twice the time and the memory.
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { BUILD_FOLDER } from "../../core/execution.ts";
import { askProgram, findProgram } from "../../exec/machine.ts";
import type { Locator } from "../../program/abilities/locating.ts";
import { isFile, isFolder } from "../../store/files.ts";

export const COMPILER_JAR = "{compiler}";

/** Before Kotlin 1.8, the standard library was in three parts. */
const LIBRARIES = ["stdlib", "stdlib-jdk7", "stdlib-jdk8", "reflect"];

export const locateKotlin: Locator = async (found) => {
  const prefix = dirname(dirname(realpathSync.native(found)));
  // With echo for its Java, the script says where its jars are, behind whatever wrappers it lies.
  const said = await askProgram(found, [], {
    JAVACMD: "echo",
    // Conda's wrapper needs this, which only an active environment has.
    ...(isFolder(join(prefix, "conda-meta")) && { CONDA_PREFIX: prefix }),
  });
  const home = /-cp (.+?)\/lib\/kotlin-preloader\.jar/.exec(said ?? "")?.[1];
  if (home === undefined || !isFile(join(home, "lib/kotlin-compiler.jar"))) return undefined;
  // The last of these is the JDK that comes with conda's Kotlin.
  const java =
    findProgram("java") ??
    [process.env.JAVA_HOME ?? [], join(home, "../../lib/jvm")]
      .flat()
      .map((jdk) => join(jdk, "bin/java"))
      .find(isFile);
  const libraries = LIBRARIES.map((name) => join(home, `lib/kotlin-${name}.jar`));
  return {
    path: join(home, "bin/kotlinc"),
    beside: { [COMPILER_JAR]: join(home, "lib/kotlin-compiler.jar"), ...(java && { java }) },
    env: { CLASSPATH: [BUILD_FOLDER, ...libraries].join(":") },
  };
};
