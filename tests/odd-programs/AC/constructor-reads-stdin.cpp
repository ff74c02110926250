#include <iostream>
struct Input {
  long long total = 0;
  Input() {
    std::ios::sync_with_stdio(false);
    long long count, each;
    for (std::cin >> count; std::cin >> each;) total += each;
  }
  ~Input() { std::cout << total << '\n'; }
} input;
int main() {}
