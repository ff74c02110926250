/** The folder, beside problem.yaml and in a package, for the sources that made the cases. */
export const GENERATORS = "generators";
