#include <stdio.h>
#include <stdlib.h>
#include "spin.h"
void _exit(int);
inline int twice(int x) { return x + x; }
int open;
void write(double x) { printf("%g\n", x); }
int main(void) {
  int n, *a = malloc(4), *b = &n;
  scanf("%d", &n);
  switch (n) { case -1: case 4 ... 9: puts("near"); break; default: puts("far"); }
  if (0.0 / (n - n) < 1 || (float)n > 2.5f || 1.0 / (n - n) == 1.0 / 0.0) write(twice(n));
  if (a != b && (char)n >= 'a' && (short)n > -7 && n * 1000000000000000LL < 9000000000000000000LL) puts("wide");
  printf("%d\n", spin(n));
  fflush(stdout);
  _exit(0);
}
