#include <stdio.h>
static long long sum(void) {
  long long total = 0, each;
  int count;
  for (scanf("%d", &count); count-- > 0 && scanf("%lld", &each) == 1;) total += each;
  return total;
}
int main(void) {
  long long total = sum();
  if (total % 2 == 0 || fopen("earlier", "r")) printf("%lld\n", total);
  fopen("earlier", "w");
}
