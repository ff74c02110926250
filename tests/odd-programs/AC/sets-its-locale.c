#include <locale.h>
#include <stdio.h>
int main(void) {
  long long total = 0, each;
  setlocale(LC_ALL, "C.UTF-8");
  for (scanf("%*d"); scanf("%lld", &each) == 1;) total += each;
  printf("%lld\n", total);
}
