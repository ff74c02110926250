/*
 * A fork server, which LD_PRELOAD puts into a dynamically linked program. It takes over when the libraries are ready,
 * and before any constructor of the program's own. With FORK_LATER set, it waits for fork-server.py's call instead.
 *
 * Each message on the socket FORK_CHANNEL is a command line, its words ended by NULs. The server makes a child, which
 * goes on as the program. The answer is "STATUS CPU_MICROSECONDS PEAK_KIB IS_SPENT", with the status that wait gives.
 * The first answer comes unasked. A server is spent once a child has left processes, or memory that cannot be put back.
 */
#define _GNU_SOURCE
#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "snapshot.h"

enum { GUARD_BYTES = 1 << 20, MOST_WORDS = 1 << 16 };

/* All that the server writes to. It lies apart from the program's memory, between two guards. */
static struct server {
  char stack[1 << 16], child_stack[1 << 14];
  ucontext_t program, loop;
  int count;
  char words[MOST_WORDS], *arguments[MOST_WORDS + 1];
  struct snapshot snapshot;
} *server;

static int forks_later;

static void answer(int status, const struct rusage *used, int is_spent) {
  char text[96];
  long long cpu_us = (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000LL + used->ru_utime.tv_usec + used->ru_stime.tv_usec;
  int length = snprintf(text, sizeof text, "%d %lld %ld %d", status, cpu_us, used->ru_maxrss, is_spent);
  if (write(FORK_CHANNEL, text, length) < 0) _exit(1);
}

static int become_program(void *unused) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(SIZES_FILE);
  return setcontext(&server->program);
}

static void take_command(struct server *own) {
  /* Python's child reads the message itself. */
  ssize_t size = recv(FORK_CHANNEL, own->words, sizeof own->words, forks_later ? MSG_PEEK : 0);
  if (size <= 0 || size == sizeof own->words) _exit(0);
  own->count = 0;
  for (char *word = own->words; word < own->words + size; word += strlen(word) + 1) own->arguments[own->count++] = word;
  own->arguments[own->count] = NULL;
}

static void loop(void) {
  struct server *own = server;
  struct rusage used = {0};
  /* To put back an interpreter's megabytes would take about as long as a fork. */
  int lends_memory = !forks_later && take_snapshot(&own->snapshot), status = 0;
  for (int is_whole = 1;; is_whole = !lends_memory || restore_snapshot(&own->snapshot)) {
    answer(status, &used, !is_whole || waitpid(-1, NULL, WNOHANG) >= 0);
    take_command(own);
    pid_t child = lends_memory ? clone(become_program, own->child_stack + sizeof own->child_stack, CLONE_VM | CLONE_VFORK | SIGCHLD, NULL) : fork();
    if (child == 0) become_program(NULL);
    if (child < 0 || wait4(child, &status, 0, &used) < 0) _exit(1);
  }
}

/* Returns only in a child. */
static void serve(void) {
  char *guarded = mmap(NULL, sizeof *server + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  server = (struct server *)(guarded + GUARD_BYTES);
  if (guarded == MAP_FAILED || mprotect(server, sizeof *server, PROT_READ | PROT_WRITE) < 0) _exit(1);
  madvise(server, sizeof *server, MADV_NOHUGEPAGE);
  getcontext(&server->loop);
  server->loop.uc_stack = (stack_t){.ss_sp = server->stack, .ss_size = sizeof server->stack};
  makecontext(&server->loop, loop, 0);
  swapcontext(&server->program, &server->loop);
}

/*
 * Python can reach this with no module to load. The loop is here, since each page that a server in Python wrote to
 * would have to be made writable again after each fork. The child gets the channel, with its message still in it.
 */
pid_t getpgrp(void) {
  if (!forks_later) return getpgid(0);
  serve();
  forks_later = 0;
  return FORK_CHANNEL;
}

/* Once, in place of in each child. The streams outlive the std::ios_base::Init that makes them. */
static void make_cpp_streams(void) {
  void (*construct)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitC1Ev");
  void (*destroy)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitD1Ev");
  char init;
  if (construct && destroy) construct(&init), destroy(&init);
}

/* The loader leaves other things on a process's stack than a child finds. An unset variable should not pass for zero here alone. */
static __attribute__((noinline)) void soil_stack(size_t bytes) {
  char *stack = alloca(bytes);
  memset(stack, 0x55, bytes);
  __asm__ volatile("" : : "r"(stack) : "memory");
}

typedef int start_main(void *main, int count, char **arguments, void *init, void *fini, void *loader_fini, void *stack_end);

int __libc_start_main(void *main, int count, char **arguments, void *init, void *fini, void *loader_fini, void *stack_end) {
  start_main *real = (start_main *)dlsym(RTLD_NEXT, "__libc_start_main");
  forks_later = getenv("FORK_LATER") != NULL;
  unsetenv("FORK_LATER"), unsetenv("LD_PRELOAD"), unsetenv("LD_BIND_NOW"), unsetenv("GLIBC_TUNABLES");
  if (forks_later) return real(main, count, arguments, init, fini, loader_fini, stack_end);
  make_cpp_streams();
  serve();
  close(FORK_CHANNEL);
  soil_stack(1 << 14);
  errno = 0;
  return real(main, server->count, server->arguments, init, fini, loader_fini, stack_end);
}
