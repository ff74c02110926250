/** The name by which users' programs import the kit. */
export const KIT = "knight-judge/kit";
