#include <stdio.h>
#include <sys/mman.h>
static char page[1 << 16] __attribute__((aligned(1 << 16)));
int main(void) {
  long long each, total = page[0]++;
  mprotect(page, sizeof page, PROT_READ);
  for (scanf("%*d"); scanf("%lld", &each) == 1;) total += each;
  printf("%lld\n", total);
}
