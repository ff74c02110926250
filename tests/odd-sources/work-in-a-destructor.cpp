#pragma GCC optimize("O3")
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>
template <class T> bool below(T a, T b) { return a < b; }
struct Last {
  int n;
  ~Last() {
    long total = 0;
    std::thread([&] { for (int i = 0; i < n; i++) total += i; }).join();
    printf("%ld\n", total);
  }
} last;
int main() {
  scanf("%d", &last.n);
  std::vector<int> list{3, 1, 2};
  std::sort(list.begin(), list.end(), below<int>);
  try { if (below(1.5, 2.5)) throw list[0]; } catch (int first) { printf("%d\n", first); }
  exit(0);
}
