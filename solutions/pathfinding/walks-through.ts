// Wrong: it lets the players walk through each other.
import { homeOfA, homeOfB, stepsFrom } from "./_board.ts";

const steps = stepsFrom(homeOfA)[homeOfB];
console.log(steps === Infinity ? -1 : Math.max(2, steps));
