#include <stdio.h>
static __attribute__((destructor)) void last(void) { puts("done"); }
int main(void) {
  long long total = 0, each;
  for (scanf("%*d"); scanf("%lld", &each) == 1;) total += each;
  printf("%lld\n", total);
}
