// Wrong: it first goes out and back.
import { MOVES, print, route } from "./_search.ts";

print(["2 3", "1 1", ...route(MOVES)]);
