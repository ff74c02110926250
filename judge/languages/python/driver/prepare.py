# This is given a solution. It prints, as JSON, the functions that the solution defines, and the imports that give it
# the names which it would have on LeetCode. Only names that it uses are imported, since each module slows a run.
import ast
import builtins
import importlib
import importlib.util
import json
import sys

# A later one hides an earlier one's names, and a module's own name hides all.
MODULES = """typing string re datetime collections heapq bisect copy math random statistics itertools functools operator io
sys json""".split()

with open(sys.argv[1], "rb") as source:
    tree = ast.parse(source.read())
del sys.path[0]

given = {}
for name in MODULES + ["sortedcontainers"] * bool(importlib.util.find_spec("sortedcontainers")):
    module = importlib.import_module(name)
    public = getattr(module, "__all__", None) or [each for each in vars(module) if not each.startswith("_")]
    given.update({each: "from %s import %s" % (name, each) for each in public})
given.update({name: "import " + name for name in MODULES + ["array"]})
used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - set(vars(builtins))


def defined_in(parent):
    """Each name, and whether it is surely a function's."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield node.name, True
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, False
        elif isinstance(node, ast.alias):
            yield node.asname or node.name, False
        else:
            yield from defined_in(node)


defined = list(defined_in(tree))
imports = sorted(given[name] for name in used if name in given)
functions = [name for name, is_function in defined if is_function and not name.startswith("__")]
json.dump({"imports": imports, "names": [name for name, _ in defined], "functions": functions}, sys.stdout)
