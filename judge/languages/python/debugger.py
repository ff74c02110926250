# This runs a program under pdb, which keeps the terminal while the program reads its case. A call of `debug` is added
# below.
import os
import sys
import traceback


def debug(base, stdin):
    """`base` is the folder that the build's files were copied from."""
    build, path = os.environ.pop("JUDGE_BUILD"), sys.argv[0]
    import_path = sys.path.pop(0)
    import pdb

    sys.path.insert(0, import_path)

    def is_users(frame):
        name = frame.f_code.co_filename
        return name.startswith(build) and not os.path.basename(name).startswith(".")

    class Debugger(pdb.Pdb):
        def canonic(self, name):
            name = super().canonic(name)
            return base + name[len(build) :] if name.startswith(build + "/") else name

        def lookupmodule(self, name):
            own = os.path.join(base, name)
            return own if os.path.isfile(own) else super().lookupmodule(name)

        def stop_here(self, frame):
            return is_users(frame) and super().stop_here(frame)

        def dispatch_call(self, frame, argument):
            # It starts at the program's first line, and not at a call from the judge's.
            if self.botframe and is_users(frame) and not is_users(frame.f_back):
                return self.trace_dispatch
            return super().dispatch_call(frame, argument)

    debugger = Debugger(stdin=open(os.dup(0)), stdout=open(os.dup(1), "w", buffering=1))
    debugger.use_rawinput = False
    sys.breakpointhook = lambda: debugger.set_trace(sys._getframe(1))
    os.dup2(os.open(stdin, os.O_RDONLY), 0)
    sys.stdout.reconfigure(line_buffering=True)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    try:
        debugger.run(code, vars(sys.modules["__main__"]))
    except Exception as error:
        print(*traceback.format_exception_only(type(error), error), end="", file=sys.stderr)
        debugger.reset()
        debugger.interaction(None, error.__traceback__)
        sys.exit(1)


