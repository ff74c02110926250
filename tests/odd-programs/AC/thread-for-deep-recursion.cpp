#include <cstdio>
#include <pthread.h>
long long total;
void add(int left) {
  volatile char frame[2000] = {};
  long long each;
  if (left > 0 && scanf("%lld", &each) == 1) add(left - 1), total += each + frame[0];
}
int main() {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 1 << 27);
  pthread_create(&thread, &attributes, [](void *) -> void * {
    int count;
    scanf("%d", &count);
    add(count);
    printf("%lld\n", total);
    return nullptr;
  }, nullptr);
  pthread_exit(nullptr);
}
