import { COUNTS_PATH } from "../../../coverage/coverage.ts";

/** They end a program without its destructors, so the linker sends them through the runtime. */
export const SUDDEN_EXITS = ["_exit", "_Exit", "quick_exit"];

/**
 * Gives a source that is both C and C++, with a hook for each site. It calls only `syscall`, since a program may have a
 * `write` of its own, and stdio would touch more pages.
 */
export function cRuntime(hooks: readonly string[]): string {
  return String.raw`#include <fcntl.h>
#include <stdint.h>
#include <sys/syscall.h>
#ifdef __cplusplus
extern "C" {
#endif
long syscall(long, ...);

enum { SITES = ${hooks.length} + 1 };
static struct {
  uint64_t steps;
  union { uint64_t count; double distance; } at[SITES];
  uint8_t met[SITES];
} seen;

static __attribute__((noinline)) void note(int site, double gap) {
  double distance = gap < 0 ? -gap : gap;
  if (gap != gap) return;
  seen.met[site] |= gap < -1 ? 1 : gap < 0 ? 2 : gap == 0 ? 4 : gap <= 1 ? 8 : 16;
  if (distance > 0 && (seen.at[site].distance == 0 || distance < seen.at[site].distance))
    seen.at[site].distance = distance;
}
static double gap_between(int64_t a, int64_t b) {
  return a < b ? -(double)((uint64_t)b - (uint64_t)a) : (double)((uint64_t)a - (uint64_t)b);
}
static __attribute__((noinline)) void integers(int site, int64_t a, int64_t b) { note(site, gap_between(a, b)); }
static __attribute__((noinline)) void reals(int site, double a, double b) { note(site, a == b ? 0 : a - b); }
/* The list holds its length, the width of the value, and then the cases. */
static __attribute__((noinline)) void nearest_case(int site, int64_t value, const int64_t *list) {
  double nearest = 1e300;
  int64_t at;
  for (at = 0; at < list[0]; at++) {
    double gap = gap_between(value, list[at + 2]);
    if (gap * gap < nearest * nearest) nearest = gap;
  }
  note(site, nearest);
}

void __judge_step(void) { seen.steps++; }
void __judge_nothing(void) {}
${hooks.join("\n")}

static char *put(char *end, const char *text) {
  while (*text) *end++ = *text++;
  return end;
}
static char *put_number(char *end, uint64_t number) {
  if (number > 9) end = put_number(end, number / 10);
  *end = (char)('0' + number % 10);
  return end + 1;
}
static char *put_site(char *end, int site) {
  return put(put_number(end[-1] == '[' ? end : put(end, ","), site), ",");
}
static char *put_distance(char *end, double distance) {
  if (distance >= 1e12) return put_number(end, distance < 1e19 ? (uint64_t)distance : (uint64_t)1e19);
  return put(put_number(end, distance > 0 && distance < 1e-6 ? 1 : (uint64_t)(distance * 1e6)), "e-6");
}

/* The lowest priority that a program may have, so it comes after the program's own destructors. */
static __attribute__((destructor(101))) void write_counts(void) {
  static char text[40 * SITES];
  char *end = put(put_number(put(text, "["), seen.steps), ",[");
  int site;
  for (site = 0; site < SITES; site++)
    if (!seen.met[site] && seen.at[site].count) end = put_number(put_site(end, site), seen.at[site].count);
  end = put(end, "],[");
  for (site = 0; site < SITES; site++)
    if (seen.met[site])
      end = put_distance(put(put_number(put_site(end, site), seen.met[site]), ","), seen.at[site].distance);
  end = put(end, "]]\n");
  syscall(SYS_write, syscall(SYS_openat, AT_FDCWD, "${COUNTS_PATH}", O_WRONLY | O_CREAT | O_TRUNC, 0644), text, end - text);
}
${SUDDEN_EXITS.map((name) => `void __real_${name}(int);\nvoid __wrap_${name}(int status) { write_counts(); __real_${name}(status); }`).join("\n")}
#ifdef __cplusplus
}
#endif
`;
}
