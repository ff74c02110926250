#include <cstdio>
static long long sum(void) {
  long long total = 0, each;
  int count;
  for (scanf("%d", &count); count-- > 0 && scanf("%lld", &each) == 1;) total += each;
  return total;
}
struct Last {
  ~Last() noexcept(false) { throw 1; }
} last;
int main() { printf("%lld\n", sum()), fflush(stdout); }
