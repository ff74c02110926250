#include <stdio.h>
#include <stdlib.h>
static long long sum(void) {
  long long total = 0, each;
  int count;
  for (scanf("%d", &count); count-- > 0 && scanf("%lld", &each) == 1;) total += each;
  return total;
}
static void answer(void) { printf("%lld\n", sum()); }
int main(void) { atexit(answer), exit(0); }
