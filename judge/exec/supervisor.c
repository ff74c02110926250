/*
 * Runs one command under limits and reports what it used.
 *
 *   supervisor CPU_MS WALL_MS MEMORY_BYTES OUTPUT_BYTES STACK_BYTES FILE_BYTES STREAMS OUTPUT_FILE COMMAND...
 *
 * With STREAMS PIPED, pipes stand between the command and descriptors 0 and 1. With JOINED, its stdout is descriptor 6,
 * which it alone then holds. If the command makes OUTPUT_FILE, that replaces what it printed.
 *
 * The command inherits descriptors 0 to 2. One line of JSON goes to descriptor 3. When descriptor 4
 * ends, the judge has gone or cancelled, and everything is killed; a byte on it asks for the command
 * to be killed, at once or when it is idle. Descriptor 5 is the stderr file again, open for reading and writing.
 * The macros that are not defined here come from contract.ts, which polling-supervisor.ts keeps to too.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "process-tree.h"

enum { POLL_MS = 5, IDLE_POLLS = 20, BLOCKED_POLLS = 100 };

struct limits { long long cpu_ms, wall_ms, memory, output, stack, file; };

static int wake_pipe[2], joined, order, idle_polls;
static const char *output_file;
static volatile sig_atomic_t told_to_stop;

static void on_signal(int number) {
  int saved = errno;
  if (number != SIGCHLD) told_to_stop = 1;
  ssize_t ignored = write(wake_pipe[1], "", 1);
  (void)ignored;
  errno = saved;
}

static double now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static double cpu_ms_of(const struct rusage *usage) {
  return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1e3 +
         (usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1e3;
}

static void fail(int error) {
  dprintf(REPORT, "{\"errno\":%d}\n", error);
  exit(0);
}

static void set_limit(int resource, rlim_t wanted) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
  /* Programs raise their own stack, which the limit on memory still bounds. */
  if (resource != RLIMIT_STACK) limit.rlim_max = limit.rlim_cur;
  setrlimit(resource, &limit);
}

static void open_private_pipe(int ends[2], int flags) {
  if (pipe(ends) != 0) fail(errno);
  for (int end = 0; end < 2; end++) {
    fcntl(ends[end], F_SETFD, FD_CLOEXEC);
    fcntl(ends[end], F_SETFL, flags);
  }
}

#include "pipes.h"

static pid_t start(char **command, const struct limits *limits) {
  int errors[2], error;
  open_private_pipe(errors, 0);
  pid_t child = fork();
  if (child < 0) fail(errno);
  if (child == 0) {
    setpgid(0, 0);
    die_with_parent();
    /* A write past the cap fails instead of killing, so that output is judged by its size alone. */
    signal(SIGXFSZ, SIG_IGN);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, limits->stack);
    set_limit(RLIMIT_FSIZE, limits->file);
    join_pipes();
    if (joined) dup2(TO_PARTNER, STDOUT_FILENO), close(TO_PARTNER);
    execvp(command[0], command);
    error = errno;
    _exit(write(errors[1], &error, sizeof error) < 0 ? 126 : 127);
  }
  close(errors[1]);
  ssize_t got;
  while ((got = read(errors[0], &error, sizeof error)) < 0 && errno == EINTR) {}
  if (got > 0) fail(error);
  return child;
}

static long long size_of(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

/* Stderr is a file opened for appending: Node would queue writes to a full pipe in the solution's memory. */
static void trim_stderr(void) {
  static char tail[STDERR_KEPT];
  long long size = size_of(STDERR_FILE);
  if (size < STDERR_MOST || pread(STDERR_FILE, tail, sizeof tail, size - STDERR_KEPT) < 0) return;
  if (pwrite(STDERR_FILE, tail, sizeof tail, 0) < 0 || ftruncate(STDERR_FILE, sizeof tail) < 0) return;
}

/* -1 if the command has made none. A link does not count: the command chose where it leads. */
static long long output_file_size(void) {
  struct stat status;
  return lstat(output_file, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

/* Puts the output file in place of what was printed, and says whether there was one. */
static int take_output_file(long long most) {
  int file = output_file_size() < 0 ? -1 : open(output_file, O_RDONLY);
  if (file < 0 || size_of(STDOUT_FILENO) > most || ftruncate(STDOUT_FILENO, 0) < 0) return 0;
  ssize_t count;
  for (off_t at = 0; at <= most && (count = read(file, in_transit, sizeof in_transit)) > 0; at += count) {
    if (pwrite(STDOUT_FILENO, in_transit, count, at) < 0) break;
  }
  return 1;
}

static const char *broken_limit(const struct usage *now, double wall_ms, const struct limits *limits) {
  if (size_of(STDOUT_FILENO) > limits->output || output_file_size() > limits->output) return "\"output\"";
  if (now->processes > MOST_PROCESSES || now->threads > MOST_THREADS) return "\"processes\"";
  if (now->memory > limits->memory) return "\"memory\"";
  if (now->cpu_ms > limits->cpu_ms) return "\"cpu\"";
  if (wall_ms <= limits->wall_ms) return NULL;
  return wall_ms - starved_ms() > limits->wall_ms || wall_ms > STARVED_WALL_FACTOR * limits->wall_ms ? "\"wall\"" : NULL;
}

/* Reaps whatever has ended, and says whether the command itself has. */
static int reap(pid_t child, int *child_status) {
  int status, ended = 0;
  for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (pid == child) *child_status = status, ended = 1;
  }
  return ended;
}

/* Serves the pipes until a child ends or a poll is due. Says whether the run is still wanted. */
static int nap(void) {
  char drained[64];
  struct pollfd watched[] = {{LIFELINE, POLLIN, 0}, {wake_pipe[0], POLLIN, 0}, {-1, POLLOUT, 0}, {drain[0], POLLIN, 0}};
  for (double due = now_ms() + POLL_MS, left = POLL_MS; left > 0; left = due - now_ms()) {
    watched[2].fd = feed[1];
    if (poll(watched, 4, (int)(left + 0.99)) <= 0 || watched[0].revents || watched[1].revents) break;
    if (watched[2].revents) feed_input();
    /* Waking for each short line would cost the command time. */
    if (watched[3].revents && drain_output() < PIPE_BYTES / 4) watched[3].fd = -1;
  }
  while (read(wake_pipe[0], drained, sizeof drained) > 0) {}
  if (watched[0].revents) {
    ssize_t count = read(LIFELINE, drained, sizeof drained);
    if (count <= 0) return 0;
    if (!order) idle_polls = 0;
    order = drained[count - 1];
  }
  return !told_to_stop;
}

/* A process that is ending has closed its files too, but is not idle. */
static void send_notices(const struct stat *output) {
  static int closed;
  int unread;
  if (idle_polls > 0 && !closed && (closed = !is_stdout_of_any(output))) dprintf(REPORT, "closed\n");
  if (idle_polls % BLOCKED_POLLS == BLOCKED_POLLS - 1 && ioctl(STDIN_FILENO, FIONREAD, &unread) == 0 && unread >= PIPE_BYTES / 2)
    dprintf(REPORT, "blocked\n");
}

static void kill_and_reap_all(pid_t child, int *child_status) {
  kill(-child, SIGKILL);
  for (;;) {
    int status;
    pid_t pid = waitpid(-1, &status, WNOHANG);
    if (pid == child) *child_status = status;
    if (pid < 0 && errno == ECHILD) return;
    if (pid != 0) continue;
    kill_descendants(child);
    poll(NULL, 0, 1);
  }
}

int main(int count, char **words) {
  if (count < 10) return 2;
  struct limits limits = {atoll(words[1]), atoll(words[2]), atoll(words[3]),
                          atoll(words[4]), atoll(words[5]), atoll(words[6])};
  for (int descriptor = REPORT; descriptor <= STDERR_FILE; descriptor++) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  open_private_pipe(wake_pipe, O_NONBLOCK);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_NOCLDSTOP};
  sigaction(SIGCHLD, &action, NULL);
  /* As process 1 of a sandbox, having no handler is what makes a signal from inside harmless. */
  int endings[] = {SIGTERM, SIGINT, SIGHUP};
  for (int index = 0; index < 3 && getpid() != 1; index++) sigaction(endings[index], &action, NULL);
  adopt_orphans_and_hide();

  struct stat to_partner;
  if (atoi(words[7]) == PIPED) open_pipes();
  joined = atoi(words[7]) == JOINED && fstat(TO_PARTNER, &to_partner) == 0;
  output_file = words[8];

  double started = now_ms();
  pid_t child = start(words + 9, &limits);
  if (joined) close(TO_PARTNER);
  struct usage peak = {0};
  struct rusage reaped;
  const char *killed_for = NULL;
  int status = 0, wanted = 1;
  while (!killed_for && (wanted = nap()) && !reap(child, &status)) {
    struct usage now = measure_descendants(child);
    getrusage(RUSAGE_CHILDREN, &reaped);
    now.cpu_ms += cpu_ms_of(&reaped);
    idle_polls = !now.runnable && now.cpu_ms <= peak.cpu_ms ? idle_polls + 1 : 0;
    if (now.cpu_ms > peak.cpu_ms) peak.cpu_ms = now.cpu_ms;
    if (now.memory > peak.memory) peak.memory = now.memory;
    if (now.stack > peak.stack) peak.stack = now.stack;
    if (joined) send_notices(&to_partner);
    int is_told = order == STOP_NOW || (order == STOP_WHEN_IDLE && idle_polls >= IDLE_POLLS);
    killed_for = is_told ? "\"idle\"" : broken_limit(&now, now_ms() - started, &limits);
    trim_stderr();
  }
  double wall_ms = now_ms() - started;
  kill_and_reap_all(child, &status);
  if (!wanted) return 1;
  while (drain_output() > 0) {}
  int wrote_file = take_output_file(limits.output);

  /* Polling decides when to kill. The figures come from the kernel, which misses no spike. */
  getrusage(RUSAGE_CHILDREN, &reaped);
  long long memory = (long long)reaped.ru_maxrss * MAXRSS_UNIT;
  double cpu_ms = cpu_ms_of(&reaped);
  dprintf(REPORT,
          "{\"status\":%d,\"signal\":%d,\"killedFor\":%s,\"cpuMs\":%.1f,\"wallMs\":%.1f,"
          "\"memoryBytes\":%lld,\"stackBytes\":%lld,\"wroteFile\":%s}\n",
          WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          killed_for ? killed_for : "null", cpu_ms > peak.cpu_ms ? cpu_ms : peak.cpu_ms, wall_ms,
          memory > peak.memory ? memory : peak.memory, peak.stack, wrote_file ? "true" : "false");
  return 0;
}
