/* What the supervisor needs from each system: finding, measuring and killing a command's processes. */

struct usage {
  double cpu_ms;
  long long memory, stack;
  int processes, threads, runnable, stopped;
};

#if defined(__linux__)
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

enum { MAXRSS_UNIT = 1024, MOST_TRACKED = 4096 };

/* Copies no page tables, which is a tenth of the cost of a tiny run. */
#define fork_for_exec vfork

static pid_t tracked[MOST_TRACKED], older_id, newer_id;
static int tracked_count;
/* It is tracked, so that its children are found, but what it uses is no run's. */
static pid_t fork_server;

static void die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

/* Orphans become our children, so none escapes. */
static void adopt_orphans(void) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

/* Nobody may trace us or open our descriptors. */
static void hide(void) { prctl(PR_SET_DUMPABLE, 0); }

/* For every program that is started from now on. A container may refuse. */
static void fix_addresses(void) { personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE); }

static void forget_descendants(void) { tracked_count = older_id = 0; }

/* The file's text, until the next call; empty if there is no such process. */
static const char *read_proc(const char *format, int pid) {
  static char text[8192];
  char path[64];
  snprintf(path, sizeof path, format, pid);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read(file, text, sizeof text - 1);
  if (file >= 0) close(file);
  text[length > 0 ? length : 0] = '\0';
  return text;
}

static long long field(const char *text, const char *name) {
  const char *found = strstr(text, name);
  return found ? atoll(found + strlen(name)) : 0;
}

static int is_tracked(pid_t pid) {
  for (int index = 0; index < tracked_count; index++) {
    if (tracked[index] == pid) return 1;
  }
  return 0;
}

static void consider(pid_t pid) {
  if (tracked_count == MOST_TRACKED || is_tracked(pid)) return;
  /* Most new ids are threads', which this tells without reading a file. */
  if (syscall(SYS_tgkill, pid, pid, 0) < 0 && errno == ESRCH) return;
  const char *status = read_proc("/proc/%d/status", pid);
  pid_t parent = field(status, "\nPPid:");
  if (field(status, "\nTgid:") == pid && (parent == getpid() || is_tracked(parent))) tracked[tracked_count++] = pid;
}

/*
 * Not every kernel lists a process's children, and reading all of /proc is slow. But ids are handed
 * out in a cycle, so only those given out since `after` can be new. Returns the latest one.
 */
static pid_t discover(pid_t after) {
  const char *last_field = strrchr(read_proc("/proc/loadavg", 0), ' ');
  pid_t latest = last_field ? atoi(last_field) : after;
  if (latest < after) {
    pid_t most = atoi(read_proc("/proc/sys/kernel/pid_max", 0));
    for (pid_t pid = after + 1; pid < most && pid < after + MOST_TRACKED; pid++) consider(pid);
    after = 1;
  }
  if (latest - after > 16 * MOST_TRACKED) after = latest - 16 * MOST_TRACKED;
  for (pid_t pid = after + 1; pid <= latest; pid++) consider(pid);
  return latest;
}

/* Each id is looked at in two polls, in case its process was still being made during the first. */
static void track(pid_t root) {
  if (!older_id) older_id = newer_id = tracked[tracked_count++] = root;
  pid_t latest = discover(older_id);
  older_id = newer_id;
  newer_id = latest;
}

static long long proportional_memory(void) {
  long long kibibytes = 0;
  for (int index = 0; index < tracked_count; index++) {
    if (tracked[index] == fork_server) continue;
    const char *rollup = read_proc("/proc/%d/smaps_rollup", tracked[index]);
    kibibytes += *rollup ? field(rollup, "\nPss:") : field(read_proc("/proc/%d/status", tracked[index]), "\nVmRSS:");
  }
  return kibibytes * 1024;
}

static int is_runnable(char state) { return state == 'R' || state == 'D'; }

static DIR *open_threads(pid_t pid) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  return opendir(path);
}

/* Whether a thread works, or waits for a core or a disk. The process's own state is only that of its first thread. */
static int has_runnable_thread(pid_t pid) {
  DIR *threads = open_threads(pid);
  if (!threads) return 0;
  int is_found = 0;
  for (struct dirent *thread; !is_found && (thread = readdir(threads));) {
    const char *after_name = strrchr(read_proc("/proc/%1$d/task/%1$d/stat", atoi(thread->d_name)), ')');
    is_found = after_name && is_runnable(after_name[2]);
  }
  closedir(threads);
  return is_found;
}

/* The memory is exact where it is above `peak_memory`. */
static struct usage measure_descendants(pid_t root, long long peak_memory) {
  struct usage usage = {0};
  track(root);
  for (int index = 0; index < tracked_count; index++) {
    pid_t pid = tracked[index];
    long long ticks[4];
    if (pid == fork_server) continue;
    const char *after_name = strrchr(read_proc("/proc/%d/stat", pid), ')');
    if (!after_name || sscanf(after_name, ") %*c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld",
                              ticks, ticks + 1, ticks + 2, ticks + 3) != 4) {
      tracked[index--] = tracked[--tracked_count];
      continue;
    }
    usage.runnable += is_runnable(after_name[2]);
    usage.stopped += after_name[2] == 'T';
    usage.cpu_ms += (ticks[0] + ticks[1] + ticks[2] + ticks[3]) * 1e3 / sysconf(_SC_CLK_TCK);
    const char *status = read_proc("/proc/%d/status", pid);
    long long resident = field(status, "\nVmRSS:");
    if (pid == root) usage.stack = field(status, "\nVmStk:") * 1024;
    int threads = field(status, "\nThreads:");
    usage.threads += threads;
    usage.memory += resident * 1024;
    if (!usage.runnable && threads > 1) usage.runnable = has_runnable_thread(pid);
  }
  /* Pages that processes share must count once. That is slow to find out, and below the peak it changes nothing. */
  if (tracked_count > 1 + !!fork_server && usage.memory > peak_memory) usage.memory = proportional_memory();
  usage.processes = tracked_count - !!fork_server;
  return usage;
}

static int stat_proc(const char *format, int pid, struct stat *status) {
  char path[64];
  snprintf(path, sizeof path, format, pid);
  return stat(path, status) == 0;
}

/* Whether the command lives on without the pipe. A process that ends loses its program before its files, so that is looked at last. */
static int has_closed_stdout(pid_t root, const struct stat *pipe) {
  struct stat status;
  for (int index = 0; index < tracked_count; index++) {
    int is_open = stat_proc("/proc/%d/fd/1", tracked[index], &status);
    if (is_open && status.st_ino == pipe->st_ino && status.st_dev == pipe->st_dev) return 0;
  }
  return stat_proc("/proc/%d/exe", root, &status);
}

/* How long the processes have waited for a core. Each counts by its worst thread, which may not be its first. */
static double starved_ms(void) {
  long long total_ns = 0;
  for (int index = 0; index < tracked_count; index++) {
    DIR *threads = tracked[index] == fork_server ? NULL : open_threads(tracked[index]);
    if (!threads) continue;
    long long worst_ns = 0, waited_ns;
    for (struct dirent *thread; (thread = readdir(threads));) {
      const char *figures = read_proc("/proc/%d/schedstat", atoi(thread->d_name));
      if (sscanf(figures, "%*s %lld", &waited_ns) == 1 && waited_ns > worst_ns) worst_ns = waited_ns;
    }
    closedir(threads);
    total_ns += worst_ns;
  }
  return total_ns / 1e6;
}

static void kill_descendants(pid_t root) {
  static int rounds;
  if (getpid() == 1) return (void)kill(-1, SIGKILL);
  /* Measuring also drops the ids of processes that are gone, which others may be given. */
  measure_descendants(root, 0);
  if (++rounds % 50 == 0) discover(root);
  for (int index = 0; index < tracked_count; index++) kill(tracked[index], SIGKILL);
}

#elif defined(__APPLE__)
#include <libproc.h>
#include <mach/mach_time.h>

enum { MAXRSS_UNIT = 1, MOST_TRACKED = 4096 };

#define fork_for_exec fork

static void die_with_parent(void) {}
static void adopt_orphans(void) {}
static void hide(void) {}
static void fix_addresses(void) {}
static void forget_descendants(void) {}
static double starved_ms(void) { return 0; }
static int has_closed_stdout(pid_t root, const struct stat *pipe) { return 0; }

static struct usage measure_descendants(pid_t root, long long peak_memory) {
  static pid_t group[MOST_TRACKED];
  struct usage usage = {0};
  mach_timebase_info_data_t tick;
  mach_timebase_info(&tick);
  int count = proc_listpids(PROC_PGRP_ONLY, root, group, sizeof group) / (int)sizeof(pid_t);
  for (int index = 0; index < count; index++) {
    struct proc_taskinfo task;
    if (proc_pidinfo(group[index], PROC_PIDTASKINFO, 0, &task, sizeof task) != (int)sizeof task) continue;
    usage.cpu_ms += (double)(task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom / 1e6;
    usage.memory += task.pti_resident_size;
    usage.threads += task.pti_threadnum;
    usage.runnable += task.pti_numrunning;
    usage.processes++;
  }
  return usage;
}

static void kill_descendants(pid_t root) {
  kill(-root, SIGKILL);
}

#else
#error "Only Linux and macOS have a native supervisor."
#endif
