# Runs a program, while a thread looks at its stacks. Each look is written at once, as a line of the CPU time since the
# last, a file, a line and a function. So a run that is killed has lost nothing. A call of `profile` is added below.
import _thread
import faulthandler
import os
import sys
import time

INTERVAL = 0.001
BUILD = os.environ.pop("JUDGE_BUILD") + "/"


def line_of(frame):
    """The jump that ends a loop's round may have no line. It then counts for the last that had."""
    return frame.f_lineno or [0, *(line for start, _, line in frame.f_code.co_lines() if line and start < frame.f_lasti)][-1]


def place_of(frame):
    """The innermost that is the user's. None for a thread that only waits for another."""
    if frame.f_code.co_name in ("join", "_wait_for_tstate_lock") and not frame.f_code.co_filename.startswith(BUILD):
        return None
    while frame:
        code = frame.f_code
        if code.co_filename.startswith(BUILD) and not os.path.basename(code.co_filename).startswith("."):
            return code.co_filename[len(BUILD) :], line_of(frame), getattr(code, "co_qualname", code.co_name)
        frame = frame.f_back
    return None


def sample(output, sleep=time.sleep):
    last = time.process_time()
    while True:
        place = next(filter(None, map(place_of, sys._current_frames().values())), ("", 0, ""))
        now = time.process_time()
        os.write(output, ("%f\t%s\t%d\t%s\n" % (1000 * (now - last), *place)).encode())
        last = now
        # If a long call has kept this thread waiting, the program is still at that call's line only now.
        if time.process_time() - now < INTERVAL:
            sleep(INTERVAL)


def profile(seconds):
    with open(sys.argv[0], "rb") as source:
        program = compile(source.read(), sys.argv[0], "exec")
    samples, stack = (os.open("judge-profile/" + name, os.O_WRONLY | os.O_CREAT, 0o644) for name in ("samples", "stack"))
    sys.setswitchinterval(INTERVAL)
    # No thread runs during a library call, and this can look into one that outlasts the limit.
    faulthandler.dump_traceback_later(seconds, file=stack)
    _thread.start_new_thread(sample, (samples,))
    exec(program, vars(sys.modules["__main__"]))


