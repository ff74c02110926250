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
 * With JUDGE_FIXED_ADDRESSES set, the command's memory lies at the same addresses in every run.
 * With no COMMAND it stays, and runs one command after another: see serve.h.
 * The macros that are not defined here come from contract.ts, which polling-supervisor.ts keeps to too.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "process-tree.h"

enum { POLL_MS = 5, IDLE_POLLS = 20, BLOCKED_POLLS = 100 };

static struct { long long cpu_ms, wall_ms, memory, output, stack, file; } limits;
static int streams;
static const char *output_file;

/* The run that is under way. `cpu_ms` and `memory` are the kernel's figures for the processes that have ended. */
static struct run {
  pid_t pid;
  int status, has_ended, order, is_order_fresh, idle_polls;
  /* `late_ms`: the part of `wall_ms` in which the supervisor stood still. `stopped_ms`: that in which only the run did. */
  double started_ms, wall_ms, late_ms, stopped_ms, active_ms, cpu_ms, stack_grew_ms;
  long long memory;
  struct usage peak;
  const char *killed_for;
} run;

/* The two ends of the socket to a fork server, if there is one. */
static int fork_channel[2] = {-1, -1};
static int wake_pipe[2];
static struct stat to_partner;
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

static void begin_run(pid_t pid) { run = (struct run){.pid = pid, .started_ms = now_ms()}; }

/* Returns 0, or the errno that kept the command from starting. */
static int start(char **command) {
  int errors[2], error;
  if (streams == PIPED) open_pipes();
  open_private_pipe(errors, 0);
  forget_descendants();
  begin_run(0);
  pid_t child = fork_for_exec();
  if (child < 0) fail(errno);
  if (child == 0) {
    setpgid(0, 0);
    die_with_parent();
    /* A write past the cap fails instead of killing, so that output is judged by its size alone. */
    signal(SIGXFSZ, SIG_IGN);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, limits.stack);
    set_limit(RLIMIT_FSIZE, limits.file);
    join_pipes();
    if (streams == JOINED) dup2(TO_PARTNER, STDOUT_FILENO), close(TO_PARTNER);
    if (fork_channel[1] >= 0) dup2(fork_channel[1], FORK_CHANNEL), adopt_orphans();
    execvp(command[0], command);
    error = errno;
    _exit(write(errors[1], &error, sizeof error) < 0 ? 126 : 127);
  }
  run.pid = child;
  close(errors[1]);
  ssize_t got;
  while ((got = read(errors[0], &error, sizeof error)) < 0 && errno == EINTR) {}
  close(errors[0]);
  return got > 0 ? error : 0;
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
static int take_output_file(void) {
  int file = output_file_size() < 0 ? -1 : open(output_file, O_RDONLY);
  if (file < 0) return 0;
  int is_taken = size_of(STDOUT_FILENO) <= limits.output && ftruncate(STDOUT_FILENO, 0) == 0;
  ssize_t count;
  for (off_t at = 0; is_taken && at <= limits.output && (count = read(file, in_transit, PIPE_BYTES)) > 0; at += count) {
    if (pwrite(STDOUT_FILENO, in_transit, count, at) < 0) break;
  }
  close(file);
  return is_taken;
}

static const char *broken_limit(const struct usage *now) {
  double wall_ms = run.wall_ms - run.late_ms;
  if (size_of(STDOUT_FILENO) > limits.output || output_file_size() > limits.output) return "\"output\"";
  if (now->processes > MOST_PROCESSES || now->threads > MOST_THREADS) return "\"processes\"";
  if (now->memory > limits.memory) return "\"memory\"";
  if (now->cpu_ms > limits.cpu_ms) return "\"cpu\"";
  if (wall_ms <= limits.wall_ms) return NULL;
  return wall_ms - starved_ms() > limits.wall_ms || wall_ms > STARVED_WALL_FACTOR * limits.wall_ms ? "\"wall\"" : NULL;
}

/* Reaps whatever has ended, and says whether any process is left. */
static int reap(void) {
  int status;
  pid_t pid;
  for (struct rusage used; (pid = wait4(-1, &status, WNOHANG, &used)) > 0;) {
    if (pid == run.pid) run.status = status, run.has_ended = 1;
    run.cpu_ms += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1e3 + (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e3;
    run.memory = MAX(run.memory, (long long)used.ru_maxrss * MAXRSS_UNIT);
  }
  return pid == 0 || errno != ECHILD;
}

/* Serves the pipes until a child ends, a fork server speaks or a poll is due. Says whether the run is still wanted. */
static int nap(void) {
  char drained[64];
  enum { LINE, WAKE, FORK, FEED, DRAIN, WATCHED };
  struct pollfd watched[] = {
      {LIFELINE, POLLIN, 0}, {wake_pipe[0], POLLIN, 0}, {fork_channel[0], POLLIN, 0}, {-1, POLLOUT, 0}, {drain[0], POLLIN, 0}};
  for (double due = now_ms() + POLL_MS, left = POLL_MS; left > 0; left = due - now_ms()) {
    watched[FEED].fd = feed[1];
    if (poll(watched, WATCHED, (int)(left + 0.99)) <= 0) break;
    if (watched[LINE].revents || watched[WAKE].revents || watched[FORK].revents) break;
    if (watched[FEED].revents) feed_input();
    /* Waking for each short line would cost the command time. */
    if (watched[DRAIN].revents && drain_output() < PIPE_BYTES / 4) watched[DRAIN].fd = -1;
  }
  if (watched[FORK].revents) run.has_ended = 1;
  else while (read(wake_pipe[0], drained, sizeof drained) > 0) {}
  run.is_order_fresh = watched[LINE].revents != 0;
  if (run.is_order_fresh) {
    ssize_t count = read(LIFELINE, drained, sizeof drained);
    if (count <= 0) return 0;
    if (run.order != drained[count - 1]) run.idle_polls = 0;
    run.order = drained[count - 1];
  }
  return !told_to_stop;
}

static void send_notices(void) {
  static int closed;
  int unread;
  if (run.idle_polls > 0 && !closed && (closed = has_closed_stdout(run.pid, &to_partner))) dprintf(REPORT, "closed\n");
  if (run.idle_polls % BLOCKED_POLLS == BLOCKED_POLLS - 1 && ioctl(STDIN_FILENO, FIONREAD, &unread) == 0 && unread >= PIPE_BYTES / 2)
    dprintf(REPORT, "blocked\n");
}

static void kill_and_reap_all(void) {
  kill(-run.pid, SIGKILL);
  while (reap()) {
    kill_descendants(run.pid);
    poll(NULL, 0, 1);
  }
}

/* Says how much wall time has passed since the last call, less what a sleeping machine or a stop took. */
static double advance_clock(void) {
  double gap_ms = now_ms() - run.started_ms - run.wall_ms;
  run.wall_ms += gap_ms;
  run.late_ms += MAX(0, gap_ms - LATE_MS);
  return MIN(gap_ms, LATE_MS);
}

/* Returns when the run has ended, or has to be killed. If it is no longer wanted, the supervisor ends too. */
static void watch(void) {
  while (!run.killed_for) {
    if (!nap()) kill_and_reap_all(), exit(1);
    if (!run.has_ended) reap();
    if (run.has_ended) break;
    struct usage now = measure_descendants(run.pid, run.peak.memory);
    now.cpu_ms += run.cpu_ms;
    double passed_ms = advance_clock();
    int is_active = now.runnable || now.cpu_ms > run.peak.cpu_ms;
    if (is_active) run.active_ms += passed_ms;
    /* It may have stopped itself, so this still counts as wall time. */
    if (now.stopped) run.stopped_ms += passed_ms;
    run.idle_polls = is_active || now.stopped ? 0 : run.idle_polls + 1;
    run.peak.cpu_ms = MAX(run.peak.cpu_ms, now.cpu_ms);
    run.peak.memory = MAX(run.peak.memory, now.memory);
    if (now.stack > run.peak.stack) run.peak.stack = now.stack, run.stack_grew_ms = now.cpu_ms;
    if (streams == JOINED) send_notices();
    /* A command may be idle only because the judge, which empties its pipe, stands still. So the order must be fresh. */
    int is_told = run.order == STOP_NOW || (run.order == STOP_WHEN_IDLE && run.is_order_fresh && run.idle_polls >= IDLE_POLLS);
    run.killed_for = is_told ? "\"idle\"" : broken_limit(&now);
    trim_stderr();
  }
  advance_clock();
}

/* Completes the output, and gives the report. Polling decides when to kill, but the kernel's figures miss no spike. */
static const char *finish(void) {
  static char report[512];
  close_pipes();
  int wrote_file = take_output_file();
  snprintf(report, sizeof report,
           "{\"status\":%d,\"signal\":%d,\"killedFor\":%s,\"cpuMs\":%.1f,\"wallMs\":%.1f,\"activeMs\":%.1f,\"pausedMs\":%.1f,"
           "\"memoryBytes\":%lld,\"stackBytes\":%lld,\"stackGrewMs\":%.1f,\"wroteFile\":%s}",
           WIFEXITED(run.status) ? WEXITSTATUS(run.status) : 0, WIFSIGNALED(run.status) ? WTERMSIG(run.status) : 0,
           run.killed_for ? run.killed_for : "null", MAX(run.cpu_ms, run.peak.cpu_ms), MAX(run.wall_ms, 0.1),
           run.active_ms, run.late_ms + run.stopped_ms,
           MAX(run.memory, run.peak.memory), run.peak.stack, run.stack_grew_ms, wrote_file ? "true" : "false");
  return report;
}

#if defined(__linux__)
#include "serve.h"
#else
static int serve(void) { return 2; }
#endif

static int by_text(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

/* A runtime copies its variables to its heap, so they must be the same, and in one order, whether or not a shell started us. */
static void settle_variables(void) {
  extern char **environ;
  const char *dropped[] = {"JUDGE_FIXED_ADDRESSES", "OLDPWD", "SHLVL", "_"};
  for (int index = 0; index < 4; index++) unsetenv(dropped[index]);
  size_t count = 0;
  while (environ[count]) count++;
  qsort(environ, count, sizeof *environ, by_text);
}

int main(int count, char **words) {
  if (count < 9) return 2;
  long long *settings[] = {&limits.cpu_ms, &limits.wall_ms, &limits.memory, &limits.output, &limits.stack, &limits.file};
  for (int index = 0; index < 6; index++) *settings[index] = atoll(words[1 + index]);
  streams = atoi(words[7]);
  output_file = words[8];
  for (int descriptor = REPORT; descriptor <= STDERR_FILE; descriptor++) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  open_private_pipe(wake_pipe, O_NONBLOCK);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_NOCLDSTOP};
  sigaction(SIGCHLD, &action, NULL);
  /* As process 1 of a sandbox, having no handler is what makes a signal from inside harmless. */
  int endings[] = {SIGTERM, SIGINT, SIGHUP};
  for (int index = 0; index < 3 && getpid() != 1; index++) sigaction(endings[index], &action, NULL);
  adopt_orphans();
  hide();
  if (getenv("JUDGE_FIXED_ADDRESSES")) fix_addresses(), settle_variables();
  if (count == 9) return serve();

  if (streams == JOINED) fstat(TO_PARTNER, &to_partner);
  int error = start(words + 9);
  if (error) fail(error);
  if (streams == JOINED) close(TO_PARTNER);
  watch();
  kill_and_reap_all();
  dprintf(REPORT, "%s\n", finish());
  return 0;
}
