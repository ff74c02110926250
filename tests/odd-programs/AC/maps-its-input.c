#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
int main(void) {
  struct stat status;
  fstat(0, &status);
  char *at = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
  long long total = 0;
  for (long count = strtol(at, &at, 10); count > 0; count--) total += strtoll(at, &at, 10);
  fprintf(fopen("/dev/stdout", "w"), "%lld\n", total);
}
