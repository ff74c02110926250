/*
 * Puts pipes between a command and the files that are the supervisor's stdin and stdout.
 *
 * Node makes its pipes non-blocking. What it then loses at process.exit, queues in its memory, or fails to read
 * with EAGAIN depends on how quick the other end is. So these stay blocking, as if that end never lagged.
 */

enum { PIPE_BYTES = 1 << 16, DRAIN_BYTES = 1 << 20 };

/* The supervisor keeps the command's ends open too, so that it never meets a closed pipe. */
static int feed[2] = {-1, -1}, drain[2] = {-1, -1};
static char in_transit[DRAIN_BYTES];
static off_t fed;

#if defined(__linux__) && (defined(__x86_64__) || defined(__AARCH64EL__))
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))

/* Makes ioctl(FIONBIO) on descriptors 0 and 1 succeed and do nothing. Says whether the kernel allowed that. */
static int keep_blocking(void) {
  struct sock_filter rules[] = {
      LOAD(nr),      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ioctl, 0, 5),
      LOAD(args[1]), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, FIONBIO, 0, 3),
      LOAD(args[0]), BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, STDOUT_FILENO, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  fcntl(drain[1], F_SETPIPE_SZ, DRAIN_BYTES);
  /* Without the flag, older kernels slow a filtered process by turning speculation off. */
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}
#else
static int keep_blocking(void) { return 0; }
#endif

/* Writes as much more of the input as the pipe takes, and closes it after the last byte. */
static void feed_input(void) {
  ssize_t count = 0;
  while (feed[1] >= 0 && count >= 0) {
    fed += count;
    count = pread(STDIN_FILENO, in_transit, PIPE_BYTES, fed);
    if (count > 0) count = write(feed[1], in_transit, count);
    else close(feed[1]), feed[1] = -1;
  }
}

/* Moves what has been printed to the file, and says how much that was. */
static ssize_t drain_output(void) {
  ssize_t count = drain[0] < 0 ? 0 : read(drain[0], in_transit, sizeof in_transit);
  return count > 0 ? write(STDOUT_FILENO, in_transit, count) : 0;
}

static void open_pipes(void) {
  open_private_pipe(feed, 0);
  open_private_pipe(drain, 0);
  fcntl(feed[1], F_SETFL, O_NONBLOCK);
  fcntl(drain[0], F_SETFL, O_NONBLOCK);
  fed = 0;
  feed_input();
}

static void close_pipes(void) {
  while (drain_output() > 0) {}
  for (int end = 0; end < 2; end++) {
    if (feed[end] >= 0) close(feed[end]);
    if (drain[end] >= 0) close(drain[end]);
    feed[end] = drain[end] = -1;
  }
}

/* In the command's process. Where the pipes cannot be kept blocking, it keeps the files. */
static void join_pipes(void) {
  if (feed[0] < 0 || !keep_blocking()) return;
  dup2(feed[0], STDIN_FILENO);
  dup2(drain[1], STDOUT_FILENO);
}
