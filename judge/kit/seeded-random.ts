// It is put in front of every generator, so that the same seed gives the same case.
import { Random } from "../core/random.ts";

const random = new Random(Number(process.argv[2]) || 0);
Math.random = () => random.fraction();
