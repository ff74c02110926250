#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
static char zeros[1 << 24], data[1 << 20] = {1};
static __thread int own;
/* Counts the bytes that are not zero, and then spoils them all. */
static long spoil(volatile char *bytes, long size) {
  long found = 0;
  for (long at = 0; at < size; at += 1024) found += bytes[at] != 0, bytes[at] = 7;
  return found;
}
static long deep(void) {
  char stack[1 << 20];
  return spoil(stack, sizeof stack - (1 << 16));
}
int main(void) {
  char *fixed = mmap((void *)(1L << 32), 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  long long each, total = spoil(zeros, sizeof zeros) + spoil(data, sizeof data) - 1 + spoil(fixed, 4096) + deep() + own++;
  total += spoil(sbrk(1 << 20), 1 << 20) + spoil(malloc(1 << 22), 1 << 22) + (rand() != 1804289383) + (getenv("SEEN") != NULL);
  setenv("SEEN", "1", 1);
  for (scanf("%*d"); scanf("%lld", &each) == 1;) total += each;
  printf("%lld\n", total);
}
