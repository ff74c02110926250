// Right, with other routes than the reference's.
import { MOVES, print, route } from "./_search.ts";

print(route(MOVES.toReversed()));
