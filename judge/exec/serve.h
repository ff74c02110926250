/*
 * A warm supervisor: it stays, in its sandbox if it has one, and runs one program again and again.
 *
 * Requests come on descriptor 0 and replies go to descriptor 1. Both are records: a letter, a size in decimal,
 * a line break, and so many bytes. Nothing of the judge's disk is shared. A run's stdin, stdout and stderr are
 * files in memory. records.ts names the letters.
 *
 * The records of a request set up a run, and RUN starts it. The reply is what the run wrote, and then a RUN with its report.
 * END closes a batch of requests, and is answered with END. The later runs of a batch are left out once it has taken
 * long or printed much. If anything of a run could not be cleared away, the END says "spent", and the supervisor ends.
 */
#include <ftw.h>
#include <sys/socket.h>

#include "leftovers.h"

/* A macro, which lists them. */
enum { RECORDS };
enum { BATCH_MS = 100, BATCH_BYTES = 1 << 23, MEMFD_CLOEXEC = 1 };

static FILE *requests, *replies;
static long long replied_bytes;
/* Stdin and stdout again, open for reading and writing. */
static int stdin_file = -1, stdout_file = -1;
static int is_spent, are_streams_used = 1;
/* A fork counts little of this, where a new process would count it all. */
static long long fork_server_memory;

/* What the records of the request have said so far. `words` are ended by NULs. */
static struct request {
  char *words, *name, *collect;
  size_t words_size;
} request;

static void reply_head(int letter, long long size) {
  fprintf(replies, "%c%lld\n", letter, size);
  replied_bytes += size;
}

static void reply_text(int letter, const char *text) {
  reply_head(letter, strlen(text));
  fputs(text, replies);
}

static void reply_part(int letter, int file, off_t from, long long size) {
  reply_head(letter, size);
  for (ssize_t count; size > 0; from += count, size -= count) {
    if ((count = pread(file, in_transit, MIN(size, PIPE_BYTES), from)) <= 0) exit(1);
    fwrite(in_transit, 1, count, replies);
  }
}

/* Never follows a link: the run chose where it leads. */
static int reply_file(const char *path, const struct stat *status, int kind, struct FTW *place) {
  int file = kind == FTW_F && S_ISREG(status->st_mode) && place->level > 0 ? open(path, O_RDONLY) : -1;
  if (file < 0) return 0;
  reply_text(NAME, path + strlen(request.collect) + 1);
  reply_part(CONTENT, file, 0, status->st_size);
  return close(file);
}

static void reply_run(void) {
  char *report = strdup(finish());
  long long printed = size_of(stdout_file), said = size_of(STDERR_FILE), half = STDERR_SHOWN / 2;
  reply_part(printed > limits.output ? FLOOD : STDOUT, stdout_file, 0, printed > limits.output ? MIN(printed, FLOOD_SHOWN) : printed);
  if (said > 0) reply_part(STDERR, STDERR_FILE, 0, said > STDERR_SHOWN ? half : said);
  if (said > STDERR_SHOWN) reply_part(STDERR, STDERR_FILE, said - half, half);
  if (request.collect) nftw(request.collect, reply_file, OPEN_FOLDERS, FTW_PHYS);
  reply_text(RUN, report);
  free(report);
}

/* A new file in memory. The command gets it at `target`, open as a shell would open it. */
static int new_stream(int target, int flags) {
  char path[32];
  int file = syscall(SYS_memfd_create, "stream", MEMFD_CLOEXEC);
  snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  int opened = open(path, flags);
  if (opened < 0 || dup2(opened, target) < 0) exit(1);
  close(opened);
  return file;
}

/* A fork server keeps the files that it was started with, so those are emptied. */
static void renew_streams(void) {
  are_streams_used = 0;
  if (fork_server) {
    if (ftruncate(stdin_file, 0) | ftruncate(stdout_file, 0) | ftruncate(STDERR_FILE, 0)) exit(1);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) lseek(stream, 0, SEEK_SET);
    return;
  }
  close(stdin_file), close(stdout_file);
  stdin_file = new_stream(STDIN_FILENO, O_RDONLY);
  stdout_file = new_stream(STDOUT_FILENO, O_WRONLY);
  int stderr_file = new_stream(STDERR_FILENO, O_WRONLY | O_APPEND);
  dup3(stderr_file, STDERR_FILE, O_CLOEXEC);
  close(stderr_file);
}

/* Says whether it started. If not, the reply says why. */
static int start_command(void) {
  size_t count = 0;
  char **command = calloc(request.words_size + 1, sizeof *command), report[32];
  for (char *word = request.words; word < request.words + request.words_size; word += strlen(word) + 1) command[count++] = word;
  int error = start(command);
  free(command);
  if (!error) return 1;
  kill_and_reap_all();
  snprintf(report, sizeof report, "{\"errno\":%d}", error);
  reply_text(RUN, report);
  is_spent = 1;
  return 0;
}

/* Waits for the fork server's word on a run. One that has died is spent too. */
static void await_fork_server(void) {
  char said[128] = {0};
  int status, says_spent;
  long long cpu_us, memory_kib;
  watch();
  int is_heard = !run.killed_for && recv(fork_channel[0], said, sizeof said - 1, MSG_DONTWAIT) > 0 &&
                 sscanf(said, "%d %lld %lld %d", &status, &cpu_us, &memory_kib, &says_spent) == 4;
  if ((is_spent = !is_heard || says_spent)) kill_and_reap_all();
  run.status = is_heard ? status : SIGKILL;
  run.cpu_ms = is_heard ? cpu_us / 1e3 : 0;
  run.memory = is_heard ? memory_kib * 1024 + fork_server_memory : 0;
}

static void start_fork_server(void) {
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, fork_channel) < 0) exit(1);
  read_state(&clean_state);
  if (!start_command()) return;
  close(fork_channel[1]);
  await_fork_server();
  struct usage usage = measure_descendants(run.pid, 0);
  fork_server_memory = usage.memory;
  fork_server = is_spent ? 0 : run.pid;
  /* A fork would lack the other threads. */
  if (usage.threads > 1) is_spent = 1;
  reply_run();
}

static void run_command(void) {
  if (fork_server) {
    begin_run(fork_server);
    send(fork_channel[0], request.words, request.words_size, MSG_NOSIGNAL);
    await_fork_server();
  } else {
    if (!start_command()) return;
    watch();
    kill_and_reap_all();
  }
  reply_run();
}

static void prepare_for_next(void) {
  free(request.words), free(request.name), free(request.collect);
  request = (struct request){0};
  is_spent = is_spent || !clear_leftovers();
  are_streams_used = 1;
}

/* Appends the record's bytes and a NUL. */
static char *take_text(char *text, size_t from, long long size) {
  text = realloc(text, from + size + 1);
  if (!text || fread(text + from, 1, size, requests) != (size_t)size) exit(1);
  text[from + size] = '\0';
  return text;
}

/* With no file, the bytes are dropped. */
static void take_bytes(int file, long long size) {
  for (ssize_t at = 0, count; at < size; at += count) {
    if ((count = fread(in_transit, 1, MIN(size - at, PIPE_BYTES), requests)) <= 0) exit(1);
    if (file >= 0 && pwrite(file, in_transit, count, at) != count) exit(1);
  }
}

static void take_file(long long size) {
  for (char *slash = request.name; (slash = strchr(slash, '/')); *slash++ = '/') {
    *slash = '\0';
    mkdir(request.name, 0777);
  }
  int file = open(request.name, O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (file < 0) exit(1);
  take_bytes(file, size);
  close(file);
}

/* A seed comes with every run. It is written over the last, since setenv never frees, and our memory counts as the run's. */
static void set_variable(char *name) {
  char *value = strchr(name, '=');
  *value++ = '\0';
  char *old = getenv(name);
  if (old && strlen(old) == strlen(value)) strcpy(old, value);
  else setenv(name, value, 1);
}

static void take_record(int letter, long long size) {
  if (letter == STDIN) return take_bytes(stdin_file, size);
  if (letter == CONTENT) return take_file(size);
  if (letter == NAME) return (void)(request.name = take_text(request.name, 0, size));
  if (letter == COLLECT) return (void)mkdir(request.collect = take_text(NULL, 0, size), 0777);
  if (letter == WORD) {
    request.words = take_text(request.words, request.words_size, size);
    request.words_size += size + 1;
    return;
  }
  char *text = take_text(NULL, 0, size);
  if (letter == VARIABLE) set_variable(text);
  if (letter == TIMES) sscanf(text, "%lld %lld", &limits.cpu_ms, &limits.wall_ms);
  if (letter == DEV_LINK && symlink("/dev", "dev") < 0) exit(1);
  free(text);
}

static int serve(void) {
  static char buffers[2][PIPE_BYTES];
  requests = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "r");
  replies = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  setvbuf(requests, buffers[0], _IOFBF, PIPE_BYTES);
  setvbuf(replies, buffers[1], _IOFBF, PIPE_BYTES);
  note_clean_state();
  double began_ms = 0;
  int letter, is_skipping = 0;
  for (long long size; (letter = getc(requests)) != EOF && fscanf(requests, "%lld", &size) == 1 && getc(requests) == '\n';) {
    if (!began_ms) began_ms = now_ms();
    if (letter == END) {
      reply_text(END, is_spent ? "spent" : "");
      if (fflush(replies) != 0 || is_spent) break;
      began_ms = replied_bytes = is_skipping = 0;
      /* While the judge reads the reply. */
      if (are_streams_used) renew_streams();
    } else if (is_skipping) {
      take_bytes(-1, size);
    } else if (letter == RUN || letter == FORK_SERVER) {
      letter == RUN ? run_command() : start_fork_server();
      prepare_for_next();
      is_skipping = is_spent || replied_bytes > BATCH_BYTES || now_ms() - began_ms > BATCH_MS;
    } else {
      if (are_streams_used) renew_streams();
      take_record(letter, size);
    }
  }
  if (fork_server) kill_and_reap_all();
  return 0;
}
