/*
 * A fork server, which LD_PRELOAD puts into a dynamically linked program. It takes over when the libraries are ready,
 * and before any constructor of the program's own.
 *
 * Each message on the socket FORK_CHANNEL is a command line, its words ended by NULs. The server forks, and the child
 * goes on as the program. The answer is "STATUS CPU_MICROSECONDS PEAK_KIB HAS_CHILDREN", with the status that wait
 * gives. The first answer comes unasked. fork-server.py does the same for Python.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char words[1 << 16], *arguments[sizeof words + 1];

static void answer(int status, const struct rusage *used) {
  char text[96];
  long long cpu_us = (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000LL + used->ru_utime.tv_usec + used->ru_stime.tv_usec;
  int length = snprintf(text, sizeof text, "%d %lld %ld %d", status, cpu_us, used->ru_maxrss, waitpid(-1, NULL, WNOHANG) >= 0);
  if (write(FORK_CHANNEL, text, length) < 0) _exit(1);
}

/* Returns only in a child, with the number of its arguments. */
static int serve(void) {
  struct rusage used = {0};
  for (int status = 0;;) {
    answer(status, &used);
    ssize_t size = read(FORK_CHANNEL, words, sizeof words);
    if (size <= 0 || size == sizeof words) _exit(0);
    int count = 0;
    for (char *word = words; word < words + size; word += strlen(word) + 1) arguments[count++] = word;
    arguments[count] = NULL;
    pid_t child = fork();
    if (child == 0) return count;
    if (child < 0 || wait4(child, &status, 0, &used) < 0) _exit(1);
  }
}

typedef int start_main(void *main, int count, char **arguments, void *init, void *fini, void *loader_fini, void *stack_end);

int __libc_start_main(void *main, int count, char **original, void *init, void *fini, void *loader_fini, void *stack_end) {
  start_main *real = (start_main *)dlsym(RTLD_NEXT, "__libc_start_main");
  unsetenv("LD_PRELOAD");
  unsetenv("LD_BIND_NOW");
  count = serve();
  close(FORK_CHANNEL);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  errno = 0;
  return real(main, count, arguments, init, fini, loader_fini, stack_end);
}
