/*
 * A fork server, which LD_PRELOAD puts into a dynamically linked program. It takes over when the libraries are ready,
 * and before any constructor of the program's own. With FORK_LATER set, it waits for fork-server.py's call instead.
 *
 * Each message on the socket FORK_CHANNEL is a command line, its words ended by NULs. The server forks, and the child
 * goes on as the program. The answer is "STATUS CPU_MICROSECONDS PEAK_KIB HAS_CHILDREN", with the status that wait
 * gives. The first answer comes unasked.
 */
#define _GNU_SOURCE
#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static char words[1 << 16], *arguments[sizeof words + 1];
static int forks_later;

static void answer(int status, const struct rusage *used) {
  char text[96];
  long long cpu_us = (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000LL + used->ru_utime.tv_usec + used->ru_stime.tv_usec;
  int length = snprintf(text, sizeof text, "%d %lld %ld %d", status, cpu_us, used->ru_maxrss, waitpid(-1, NULL, WNOHANG) >= 0);
  if (write(FORK_CHANNEL, text, length) < 0) _exit(1);
}

/*
 * The loader leaves a process's stack full of other things than a fork finds there. A variable that was never set should
 * not pass for zero in a fork alone. The highest bytes are soiled again after each fork, whose own calls have used them.
 */
static __attribute__((noinline)) void soil_stack(size_t bytes) {
  char *stack = alloca(bytes);
  memset(stack, 0x55, bytes);
  __asm__ volatile("" : : "r"(stack) : "memory");
}

/* Returns only in a child, with the number of its arguments. `flags` are those of recv. */
static int serve(int flags) {
  struct rusage used = {0};
  for (int status = 0;;) {
    answer(status, &used);
    ssize_t size = recv(FORK_CHANNEL, words, sizeof words, flags);
    if (size <= 0 || size == sizeof words) _exit(0);
    int count = 0;
    for (char *word = words; word < words + size; word += strlen(word) + 1) arguments[count++] = word;
    arguments[count] = NULL;
    pid_t child = fork();
    if (child == 0) return prctl(PR_SET_PDEATHSIG, SIGKILL), count;
    if (child < 0 || wait4(child, &status, 0, &used) < 0) _exit(1);
  }
}

/*
 * Python can reach this with no module to load. The loop is here, since each page that a server in Python wrote to
 * would have to be made writable again after each fork. The child gets the channel, with its message still in it.
 */
pid_t getpgrp(void) {
  if (!forks_later) return getpgid(0);
  forks_later = 0;
  serve(MSG_PEEK);
  return FORK_CHANNEL;
}

/* Once, in place of in each fork. The streams outlive the std::ios_base::Init that makes them. */
static void make_cpp_streams(void) {
  void (*construct)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitC1Ev");
  void (*destroy)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitD1Ev");
  char init;
  if (construct && destroy) construct(&init), destroy(&init);
}

typedef int start_main(void *main, int count, char **arguments, void *init, void *fini, void *loader_fini, void *stack_end);

int __libc_start_main(void *main, int count, char **original, void *init, void *fini, void *loader_fini, void *stack_end) {
  start_main *real = (start_main *)dlsym(RTLD_NEXT, "__libc_start_main");
  forks_later = getenv("FORK_LATER") != NULL;
  unsetenv("FORK_LATER"), unsetenv("LD_PRELOAD"), unsetenv("LD_BIND_NOW");
  if (forks_later) return real(main, count, original, init, fini, loader_fini, stack_end);
  make_cpp_streams();
  soil_stack(1 << 14);
  count = serve(0);
  close(FORK_CHANNEL);
  soil_stack(1 << 12);
  errno = 0;
  return real(main, count, arguments, init, fini, loader_fini, stack_end);
}
