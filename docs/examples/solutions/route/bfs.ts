import { MOVES, print, route } from "./_search.ts";

print(route(MOVES));
