// This is linked into a C or C++ program, and compiled as either. At each tick of CPU time it writes a line with the
// microseconds since the last and the addresses on the stack, so a run that is killed has lost nothing.
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { DEPTH = 24, OWN_FRAMES = 2, INTERVAL_US = 1000 };

static int samples;
static clock_t last;

static void sample(int signal_number) {
    void *frames[DEPTH];
    char line[24 * DEPTH];
    int depth = backtrace(frames, DEPTH);
    clock_t now = clock();
    int length = snprintf(line, 24, "%ld", (long)(now - last));
    last = now;
    // A caller's address is that of the instruction after its call, which may be on the next line.
    for (int at = OWN_FRAMES; at < depth; at++)
        length += snprintf(line + length, 24, " %lx", (unsigned long)frames[at] - (at > OWN_FRAMES));
    line[length++] = '\n';
    if (write(samples, line, length) < 0) signal(signal_number, SIG_IGN);
}

__attribute__((constructor(101))) static void start_sampling(void) {
    void *frame;
    struct sigaction action;
    struct itimerval timer = {{0, INTERVAL_US}, {0, INTERVAL_US}};
    // The first call loads a library, which a signal handler must not do.
    backtrace(&frame, 1);
    samples = open("judge-profile/samples", O_WRONLY | O_CREAT | O_APPEND, 0644);
    last = clock();
    memset(&action, 0, sizeof action);
    action.sa_handler = sample;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &timer, NULL);
}
