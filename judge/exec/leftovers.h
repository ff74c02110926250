/*
 * What one run could leave for the next under a warm supervisor, once its processes are gone.
 * Files are removed. All else is only noticed, by holding it against how it first was.
 */
#include <limits.h>
#include <linux/fs.h>
#include <sched.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/xattr.h>

enum { OPEN_FOLDERS = 16, IOPRIO_OF_PROCESS = 1 };

/* The sandbox's keys, the packets that its loopback has carried, and its sockets. */
static const char *const LISTS[] = {"/proc/key-users", "/proc/net/dev", "/proc/net/unix"};
enum { LIST_COUNT = sizeof LISTS / sizeof *LISTS, LIST_BYTES = 2048 };

struct state {
  /* The working folder. */
  ino_t inode;
  long mode, owner, group, attributes, flags;
  /* What a run may change in its supervisor, from which the next one inherits. */
  struct rlimit limits[RLIM_NLIMITS];
  cpu_set_t cores;
  long io_priority, scheduling[8];
  /* What a sandbox has of its own. */
  long shared_memories, semaphores, message_queues, posix_queues;
  char lists[LIST_COUNT][LIST_BYTES];
};

static struct state clean_state;
static char work_path[PATH_MAX];
static DIR *work_folder, *queue_folder;
static int lists[LIST_COUNT];

static int is_empty(DIR *folder) {
  int entries = 0;
  for (rewinddir(folder); entries <= 2 && readdir(folder);) entries++;
  return entries <= 2;
}

static void read_state(struct state *state) {
  struct stat folder = {0};
  memset(state, 0, sizeof *state);
  lstat(work_path, &folder);
  state->inode = folder.st_ino, state->mode = folder.st_mode, state->owner = folder.st_uid, state->group = folder.st_gid;
  state->attributes = flistxattr(dirfd(work_folder), NULL, 0);
  ioctl(dirfd(work_folder), FS_IOC_GETFLAGS, &state->flags);

  for (int resource = 0; resource < RLIM_NLIMITS; resource++) getrlimit(resource, &state->limits[resource]);
  sched_getaffinity(0, sizeof state->cores, &state->cores);
  syscall(SYS_sched_getattr, 0, state->scheduling, sizeof state->scheduling, 0);
  state->io_priority = syscall(SYS_ioprio_get, IOPRIO_OF_PROCESS, 0);

  if (getpid() != 1) return;
  struct shm_info memories = {0};
  struct seminfo semaphores = {0};
  struct msginfo queues = {0};
  shmctl(0, SHM_INFO, (struct shmid_ds *)&memories);
  semctl(0, 0, SEM_INFO, &semaphores);
  msgctl(0, MSG_INFO, (struct msqid_ds *)&queues);
  state->shared_memories = memories.used_ids, state->semaphores = semaphores.semusz, state->message_queues = queues.msgpool;
  state->posix_queues = queue_folder && !is_empty(queue_folder);
  for (int index = 0; index < LIST_COUNT; index++) {
    if (pread(lists[index], state->lists[index], LIST_BYTES, 0) < 0) continue;
  }
}

static void note_clean_state(void) {
  if (!getcwd(work_path, sizeof work_path) || !(work_folder = opendir("."))) exit(1);
  queue_folder = opendir("/dev/mqueue");
  for (int index = 0; index < LIST_COUNT; index++) lists[index] = open(LISTS[index], O_RDONLY | O_CLOEXEC);
  read_state(&clean_state);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  return place->level == 0 ? 0 : kind == FTW_DP ? rmdir(path) : unlink(path);
}

/* Says whether the next run would find nothing of the last. */
static int clear_leftovers(void) {
  struct state state;
  if (!is_empty(work_folder) && (nftw(".", remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) != 0 || !is_empty(work_folder)))
    return 0;
  futimens(dirfd(work_folder), NULL);
  read_state(&state);
  return memcmp(&state, &clean_state, sizeof state) == 0;
}
