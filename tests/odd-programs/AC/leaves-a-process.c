#include <stdio.h>
#include <unistd.h>
static long long sum(void) {
  long long total = 0, each;
  int count;
  for (scanf("%d", &count); count-- > 0 && scanf("%lld", &each) == 1;) total += each;
  return total;
}
int main(void) {
  if (fork() == 0) return sleep(2);
  printf("%lld\n", sum());
}
