# This is given Python sources. It prints, as JSON, what `judge bundle` must know of each.
import ast
import importlib.util
import json
import sys

STANDARD = sorted(getattr(sys, "stdlib_module_names", []))


def opening_of(body):
    """The last line of what must stay first: the docstring, and imports from __future__."""
    last = 0
    for node in body:
        is_docstring = node is body[0] and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if not is_docstring and getattr(node, "module", None) != "__future__":
            break
        last = node.end_lineno
    return last


def outline(path):
    with open(path, "rb") as source:
        text = importlib.util.decode_source(source.read())
    try:
        tree = ast.parse(text)
    except SyntaxError:
        # It may be in a branch that never runs.
        tree = ast.parse("")
    imports, strings = [], []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (node.module + "." if node.module else "")
            imports += [start + each.name for each in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.append(node.value)
    others = {name.split(".")[0] for name in imports} - set(STANDARD) - {"", "__main__"} if STANDARD else []
    return {"text": text, "opening": opening_of(tree.body), "imports": imports, "strings": strings, "others": sorted(others)}


json.dump({"outlines": [outline(path) for path in sys.argv[1:]], "standard": STANDARD}, sys.stdout)
