/*
 * A copy of a process's memory, to which it can be put back. Most of the cost of a fork is in page tables, and in the
 * page faults that follow. A child that borrows its parent's memory has neither, and is still a new process in all else.
 *
 * A `struct snapshot` must lie in a mapping of its own, which is left out of the copy. So must the caller's stack.
 */
#include <fcntl.h>
#include <stdint.h>
#include <sys/syscall.h>

enum { MOST_SPANS = 512, MOST_COPIED = 1 << 21, MOST_PAGES = 1 << 20, LEAST_DROPPED_PAGES = 48, SIZES_FILE = FORK_CHANNEL + 1 };

struct span {
  char *start;
  size_t size;
  /* A gap is unmapped again. Pages that had never been touched are dropped, and then read as they first did. */
  enum { GAP, UNTOUCHED, COPIED } kind;
};

struct snapshot {
  struct span spans[MOST_SPANS];
  int count;
  size_t copied;
  long heap_end, sizes;
  char maps[1 << 15], copy[MOST_COPIED];
  uint64_t pages[MOST_PAGES];
};

/* How much is mapped, and how much of that can be written. Not by sscanf, whose locale may be in memory that has gone. */
static long mapped_sizes(void) {
  char text[128];
  long fields[8] = {0}, size = pread(SIZES_FILE, text, sizeof text, 0);
  for (int at = 0, field = 0; at < size && field < 7; at++) {
    if (text[at] == ' ') field++;
    else fields[field] = 10 * fields[field] + text[at] - '0';
  }
  return fields[0] * 1000003 + fields[5];
}

static int add_span(struct snapshot *snapshot, char *start, char *end, int kind) {
  if (start == end) return 1;
  if (kind == COPIED) snapshot->copied += end - start;
  if (snapshot->count == MOST_SPANS || snapshot->copied > MOST_COPIED) return 0;
  snapshot->spans[snapshot->count++] = (struct span){start, end - start, kind};
  return 1;
}

/* The kernel's pagemap has a word for each page, whose top two bits say that it is present or swapped out. */
static int add_writable(struct snapshot *snapshot, char *start, char *end, int pagemap) {
  size_t page = getpagesize(), count = (end - start) / page, bytes = count * sizeof(uint64_t), from = 0;
  if (count > MOST_PAGES || pread(pagemap, snapshot->pages, bytes, (uintptr_t)start / page * sizeof(uint64_t)) != (ssize_t)bytes) return 0;
  for (size_t at = 0, past; at < count; at = past + 1) {
    for (past = at; past < count && snapshot->pages[past] >> 62 == 0;) past++;
    if (past - at < LEAST_DROPPED_PAGES) continue;
    if (!add_span(snapshot, start + from * page, start + at * page, COPIED)) return 0;
    if (!add_span(snapshot, start + at * page, start + past * page, UNTOUCHED)) return 0;
    from = past;
  }
  return add_span(snapshot, start + from * page, end, COPIED);
}

static int find_spans(struct snapshot *snapshot, int maps, int pagemap) {
  size_t size = 0;
  for (ssize_t count; (count = read(maps, snapshot->maps + size, sizeof snapshot->maps - 1 - size)) > 0;) size += count;
  char *start, *end, *last = (char *)(uintptr_t)getpagesize(), mode[5];
  if (size == 0 || size == sizeof snapshot->maps - 1) return 0;
  /* Addresses with the top bit set are the kernel's. */
  for (char *line = snapshot->maps; sscanf(line, "%p-%p %4s", &start, &end, mode) == 3 && (intptr_t)start > 0; line = strchr(line, '\n') + 1) {
    if (!add_span(snapshot, last, start, GAP)) return 0;
    last = end;
    if (mode[1] != 'w' || (start <= (char *)snapshot && (char *)snapshot < end)) continue;
    if (mode[3] != 'p' || !add_writable(snapshot, start, end, pagemap)) return 0;
  }
  return 1;
}

/* Says whether it could. A program under the address sanitizer, for one, has too much memory. */
static int take_snapshot(struct snapshot *snapshot) {
  int maps = open("/proc/self/maps", O_RDONLY), pagemap = open("/proc/self/pagemap", O_RDONLY), sizes = open("/proc/self/statm", O_RDONLY);
  int is_taken = dup2(sizes, SIZES_FILE) >= 0 && find_spans(snapshot, maps, pagemap) && (snapshot->sizes = mapped_sizes()) > 0;
  close(maps), close(pagemap), close(sizes);
  madvise((void *)(((uintptr_t)snapshot->pages | (getpagesize() - 1)) + 1), sizeof snapshot->pages - getpagesize(), MADV_DONTNEED);
  snapshot->heap_end = syscall(SYS_brk, 0);
  char *copy = snapshot->copy;
  for (struct span *span = snapshot->spans; is_taken && span < snapshot->spans + snapshot->count; span++) {
    if (span->kind == COPIED) copy = mempcpy(copy, span->start, span->size);
  }
  return is_taken;
}

/* Says whether it could. It cannot where a mapping that was there at first has been removed or protected. */
static int restore_snapshot(struct snapshot *snapshot) {
  struct span *past = snapshot->spans + snapshot->count;
  syscall(SYS_brk, snapshot->heap_end);
  if (mapped_sizes() != snapshot->sizes) {
    for (struct span *span = snapshot->spans; span < past; span++) {
      if (span->kind == GAP) munmap(span->start, span->size);
    }
    if (mapped_sizes() != snapshot->sizes) return 0;
  }
  char *copy = snapshot->copy;
  for (struct span *span = snapshot->spans; span < past; span++) {
    if (span->kind == UNTOUCHED) madvise(span->start, span->size, MADV_DONTNEED);
    if (span->kind == COPIED) memcpy(span->start, copy, span->size), copy += span->size;
  }
  return 1;
}
