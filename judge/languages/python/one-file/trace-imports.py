# This runs a program, and notes where it looks for modules and which it loads. The program may never come to its end.
import atexit
import json
import os
import sys
from importlib.machinery import PathFinder


def trace(file):
    build = os.environ["JUDGE_BUILD"]
    notes = open(file, "w", buffering=1)
    standard = os.path.dirname(os.__file__)
    installed = set(sys.path[1:]) - set(os.environ.get("PYTHONPATH", "").split(":"))
    own_packages = []

    def own(path):
        """From the build's folder, or absolute. None for what comes with the interpreter."""
        path = os.path.abspath(path)
        if os.path.commonpath([path, build]) == build:
            return os.path.relpath(path, build)
        return None if "-packages" in path or any(path.startswith(each) for each in installed) else path

    def note_path():
        folders = [each for each in sys.path if isinstance(each, str)]
        first = folders.index(standard) if standard in folders else len(folders)
        early, late = ([*filter(None, map(own, part))] for part in (folders[:first], folders[first:]))
        paths = {name: getattr(sys.modules.get(name), "__path__", []) for name in own_packages}
        packages = {name: [*filter(None, map(own, path))] for name, path in paths.items()}
        print(json.dumps({"early": early, "late": late, "packages": packages}), file=notes)

    class Tracer:
        def find_spec(self, name, path=None, target=None):
            spec = PathFinder.find_spec(name, path, target)
            note_path()
            if not spec:
                print(json.dumps({"missed": name}), file=notes)
            elif spec.origin:
                print(json.dumps({"name": name, "file": own(spec.origin)}), file=notes)
                if spec.submodule_search_locations and own(spec.origin):
                    own_packages.append(name)
            return spec

    sys.meta_path.insert(sys.meta_path.index(PathFinder), Tracer())
    atexit.register(note_path)
    main = vars(sys.modules["__main__"])
    exec(compile(open(main["__file__"], "rb").read(), main["__file__"], "exec"), main)


