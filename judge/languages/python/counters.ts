// Python's own `ast` puts the counters in. Each file becomes a stub that holds its compiled code, so lines keep their
// numbers.
import { COUNTS_PATH } from "../../coverage/coverage.ts";

/** This runs before the program, with `sites` set to their number. It puts its names among the built-in ones. */
const RUNTIME = String.raw`import _thread, atexit, builtins, operator, os
counts, met, least, depth = [0] * sites, {}, {}, 0
NUMBERS, FAR = (int, float), 2 ** 53

def take(site):
    counts[site] += 1

def note(site, a, b):
    if type(a) in NUMBERS and type(b) in NUMBERS:
        try: gap = 0 if a == b else a - b
        except OverflowError: gap = FAR if a > b else -FAR
        if gap != gap: return
    elif type(a) is type(b) is str:
        gap = ord(a) - ord(b) if len(a) == len(b) == 1 else 0 if a == b else FAR if a > b else -FAR
    else: return
    met[site] = met.get(site, 0) | (1 if gap < -1 else 2 if gap < 0 else 4 if gap == 0 else 8 if gap <= 1 else 16)
    if gap and abs(gap) < least.get(site, FAR): least[site] = abs(gap)

class Link:
    "An operand in a chain, such as a < b < c. Python then decides which are evaluated, as it would have."
    __slots__ = 'site', 'value'
    def __init__(self, site, value): self.site, self.value = site, value

def define(name, plain):
    def compare(site, a, b):
        note(site, a, b)
        return plain(a, b)
    setattr(builtins, '_judge_' + name, compare)
    setattr(Link, '__%s__' % name, lambda a, b: compare(b.site, a.value, b.value))

def write_counts(open=os.open, write=os.write):
    taken = [each for site, count in enumerate(counts) if count for each in (site, count)]
    compared = [each for site in sorted(met) for each in (site, met[site], least.get(site, 0 if met[site] == 4 else FAR))]
    try: write(open('${COUNTS_PATH}', os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644), b'%r\n' % [sum(counts), taken, compared])
    except OSError: pass

def exit_at_once(status, plain=os._exit):
    write_counts()
    plain(status)

def run(code, names):
    "A lane ends a trial much sooner if it has no exit functions, so there is one only where threads go on."
    global depth
    depth += 1
    try: exec(code, names)
    finally:
        depth -= 1
        if depth == 0: atexit.register(write_counts) if _thread._count() else write_counts()

for name in 'lt', 'le', 'eq', 'ne', 'ge', 'gt': define(name, getattr(operator, name))
builtins._judge_counts, builtins._judge_take, builtins._judge_link = counts, take, Link
builtins._judge_run, os._exit = run, exit_at_once`;

/**
 * The script writes this file beside the stubs. For each site, it holds the index of its file among the arguments, and
 * its line.
 */
export const SITES_FILE = "sites.json";

/**
 * Its arguments are a folder for the stubs, the program's folder, and the files in that. A stub is named by its file's
 * index.
 */
export const PYTHON_INSTRUMENTER = String.raw`import ast, json, marshal, os, sys
sys.setrecursionlimit(20000)
out, folder, *files = sys.argv[1:]
NAMES = {ast.Lt: 'lt', ast.LtE: 'le', ast.Eq: 'eq', ast.NotEq: 'ne', ast.GtE: 'ge', ast.Gt: 'gt'}
sites = []

def site(node):
    sites.append([place, node.lineno])
    return ast.Constant(len(sites) - 1)

def call(name, node, *operands):
    return ast.copy_location(ast.Call(ast.Name('_judge_' + name, ast.Load()), [site(node), *operands], []), node)

def counted(value):
    return ast.copy_location(ast.BoolOp(ast.Or(), [call('take', value), value]), value)

def count(body, owner, at=0):
    first = body[at] if body[at:] else owner
    counter = ast.Subscript(ast.Name('_judge_counts', ast.Load()), site(first), ast.Store())
    body.insert(at, ast.copy_location(ast.AugAssign(counter, ast.Add(), ast.Constant(1)), first))

class Counters(ast.NodeTransformer):
    def visit(self, node):
        self.generic_visit(node)
        kind = type(node).__name__
        if kind in ('If', 'For', 'AsyncFor', 'While', 'ExceptHandler', 'match_case'): count(node.body, node)
        if kind in ('FunctionDef', 'AsyncFunctionDef'): count(node.body, node, int(ast.get_docstring(node) is not None))
        if kind == 'If': count(node.orelse, node)
        if kind in ('IfExp', 'Lambda'): node.body = counted(node.body)
        if kind == 'IfExp': node.orelse = counted(node.orelse)
        if kind == 'BoolOp': node.values[1:] = map(counted, node.values[1:])
        if kind == 'comprehension':
            passing = lambda after: ast.UnaryOp(ast.Not(), call('take', after))
            node.ifs = [passing(node.target)] + [each for test in node.ifs for each in (test, passing(test))]
        if kind == 'Compare' and all(type(op) in NAMES for op in node.ops):
            if len(node.ops) == 1: return call(NAMES[type(node.ops[0])], node, node.left, node.comparators[0])
            node.left, *node.comparators = [call('link', each, each) for each in [node.left, *node.comparators]]
        return node

def loading(tree, name):
    return "__import__('marshal').loads(%r)" % marshal.dumps(compile(tree, name, 'exec'))

stubs = []
for place, file in enumerate(files):
    source = open(os.path.join(folder, file), 'rb').read()
    is_driver = os.path.basename(file) == '.driver.py'
    try:
        tree = ast.parse(source)
        stubs.append(loading(tree if is_driver else ast.fix_missing_locations(Counters().visit(tree)), file))
    except SyntaxError:
        # A broken file fails only when it is imported, as it does without counters.
        stubs.append("compile(%r, %r, 'exec')" % (source, file))
start = "hasattr(__import__('builtins'), '_judge_counts') or exec(%s, {'sites': %d})" % (loading(${JSON.stringify(RUNTIME)}, 'counters'), len(sites))
for place, stub in enumerate(stubs):
    with open(os.path.join(out, str(place)), 'w') as made: made.write('%s\n_judge_run(%s, globals())\n' % (start, stub))
with open(os.path.join(out, '${SITES_FILE}'), 'w') as made: json.dump(sites, made)`;
