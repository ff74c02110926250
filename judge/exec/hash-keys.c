/*
 * LD_PRELOAD puts this into a Rust program, whose HashMap then takes its keys from JUDGE_HASH_SEED.
 * The standard library asks for them, and for nothing else, with GRND_INSECURE. All other chance stays as it is.
 */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { INSECURE = 4 };

ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
  const char *seed = getenv("JUDGE_HASH_SEED");
  unsigned long long keys[2] = {seed ? strtoull(seed, NULL, 10) : 0};
  if (!seed || flags != INSECURE || size != sizeof keys) return syscall(SYS_getrandom, buffer, size, flags);
  memcpy(buffer, keys, size);
  return size;
}
