# This is Python's side of exec/fork-server.c. It is run in a namespace of its own, once sys.argv, sys.path and __main__
# are set up for the program. Each child runs the program in that untouched __main__.
import _io
import atexit
import gc
import os
import sys

USUAL_MODULES = """array bisect cmath collections copy dataclasses datetime decimal fractions functools heapq itertools
json math operator queue random re statistics string struct threading time typing""".split()
FILES = (_io.TextIOWrapper, _io.BufferedReader, _io.BufferedWriter, _io.BufferedRandom, _io.FileIO)
Generator = type(each for each in ())


def load_usual_modules(folder):
    """Those that the program's files mention. If one of its files has the name of any that came along, none stays."""
    paths = [os.path.join(place, name) for place, _, names in os.walk(folder) for name in names]
    text = b"".join(open(path, "rb").read() for path in paths)
    lines = b" ".join(line for line in text.splitlines() if b"import" in line)
    before, own = set(sys.modules), sys.path.pop(0)
    for name in USUAL_MODULES:
        if name.encode() in lines:
            __import__(name)
    sys.path.insert(0, own)
    loaded = set(sys.modules) - before
    if {name.split(".")[0] for name in loaded} & {name.split(".")[0] for name in os.listdir(folder)}:
        for name in loaded:
            del sys.modules[name]


def fork():
    """Returns only in a child, with its command line."""
    channel = os.getpgrp()  # fork-server.c has put its loop in the place of this function.
    words = os.read(channel, 1 << 16)
    os.close(channel)
    if random:
        random.seed()
    return words.decode().split("\0")[:-1]


def acts_when_freed(thing, flushed):
    """Files of the program's own classes are left to `end_quickly`."""
    kind = type(thing)
    if kind is Generator:
        return thing.gi_frame is not None and thing.gi_code.co_name != "<genexpr>"
    if kind in (_io.BytesIO, _io.StringIO):
        return False
    if kind in FILES:
        return not thing.closed and thing.writable() and not any(thing is each for each in flushed)
    return kind.__del__ is not _io._IOBase.__del__ or isinstance(thing, FILES) or "close" in vars(kind)


def end_quickly(status):
    """Does the first steps of Python's own way to end. Returns if the others, which take longer than most trials, matter."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush(), sys.stderr.flush()
    # This lists only what the program made, since all else is frozen.
    made = gc.get_objects()
    kinds = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    if kinds or (sys.stdout, sys.stderr) != streams:
        buffer = getattr(sys.stdout, "buffer", None)
        mortal = [thing for thing in made if type(thing) in kinds]
        if any(acts_when_freed(thing, (sys.stdout, buffer, getattr(buffer, "raw", None))) for thing in mortal):
            return
        # What is still unwritten comes out or not by the order in which Python frees things. Only a real process knows.
        written = os.fstat(1).st_size
        for file in [*streams, *mortal]:
            if isinstance(file, _io._IOBase) and not file.closed:
                file.flush()
        if os.fstat(1).st_size != written:
            os.abort()
    exit_now(status & 255)


def end(status):
    try:
        if type(status) is int:
            end_quickly(status)
    except Exception:
        pass
    gc.unfreeze()
    raise SystemExit(status)


def run():
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as stop:
        return 0 if stop.code is None else stop.code
    return 0


path = sys.argv[0]
with open(path, "rb") as source:
    text = source.read()
if os.path.basename(path) == ".driver.py":
    # Only the last line of a function's driver depends on the input.
    preparation, _, text = text.rpartition(b"\n")
    exec(compile(preparation, path, "exec"), vars(sys.modules["__main__"]))
code = compile(text, path, "exec")
load_usual_modules(os.path.dirname(path))
random = sys.modules.get("random")
exit_now, streams = os._exit, (sys.stdout, sys.stderr)
gc.collect()
gc.freeze()
sys.argv = fork()
end(run())
