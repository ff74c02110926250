# Python's side of fork-server.c. It is run in a namespace of its own, once sys.argv, sys.path and __main__ are set up
# for the program. Each child runs the program in that untouched __main__.
import _io
import _thread
import atexit
import gc
import os
import sys

USUAL_MODULES = """array bisect cmath collections copy dataclasses datetime decimal fractions functools heapq itertools
json math operator queue random re statistics string struct threading time typing""".split()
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
    channel = os.getpgrp()
    words = os.read(channel, 1 << 16)
    os.close(channel)
    if random:
        random.seed()
    return words.decode().split("\0")[:-1]


def acts_when_freed(thing):
    if type(thing) is Generator:
        return thing.gi_frame is not None and thing.gi_code.co_name != "<genexpr>"
    if type(thing) in (_io.TextIOWrapper, _io.BufferedReader, _io.FileIO):
        return not thing.closed and thing.writable()
    return type(thing) not in (_io.BytesIO, _io.StringIO)


def has_nothing_left_to_do():
    if _thread._count() or atexit._ncallbacks() != exit_functions or (sys.stdout, sys.stderr) != streams:
        return False
    # Only what the program made, since all else is frozen.
    made = gc.get_objects()
    kinds = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    return not (kinds and any(acts_when_freed(thing) for thing in made if type(thing) in kinds))


def end(status):
    """Python's own way to end takes longer than most trials. It is left out only where it would do nothing but flush."""
    try:
        if type(status) is int and has_nothing_left_to_do():
            for stream in streams:
                stream.flush()
            exit_now(status & 255)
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
    code = compile(source.read(), path, "exec")
load_usual_modules(os.path.dirname(path))
random = sys.modules.get("random")
exit_now, exit_functions, streams = os._exit, atexit._ncallbacks(), (sys.stdout, sys.stderr)
gc.collect()
gc.freeze()
sys.argv = fork()
end(run())
