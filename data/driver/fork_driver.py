"""Runs a Python solution on each input of a batch, in a child of this warm interpreter.

Usage: python3 fork_driver.py SOLUTION. batch_format.h describes the standard input and output.
It serves CPython and PyPy. Where a module has a built-in core, such as _signal, only that is
imported: a smaller process starts and forks faster.
"""

import sys

# The first entry is this script's folder, which may hold the solution's modules too.
del sys.path[0]

import _ast
import _io
import _signal
import _struct
import atexit
import gc
import os

HEADER = _struct.Struct("=4I6Q256s256s")
SIZE = _struct.Struct("=Q")
RECORD = _struct.Struct("=Ii4Q")
IO_STREAMS, IO_FILES, IO_EITHER = range(3)
FINISHED, LEAVING, REFUSED = 1, 2, 4

CHUNK_BYTES = 1 << 20
# The driver's descriptors, which a child closes.
FD_INPUTS, FD_RECORDS, FD_FOLDER, FD_STDIN_WRITER, FD_END = range(3, 8)

# The standard modules that are imported ahead if the solution names them. Importing one prints
# nothing, starts no thread and keeps no file open. A child imports any other module by itself.
HARMLESS_MODULES = """
    __future__ abc array ast base64 binascii bisect calendar cmath codecs collections contextlib
    copy dataclasses datetime decimal enum fileinput fractions functools graphlib hashlib heapq io
    itertools json math numbers operator os pathlib pprint queue random re resource signal
    statistics string struct textwrap threading time traceback types typing unicodedata warnings
""".split()

Module = type(sys)
Code = type((lambda: None).__code__)
IS_CPYTHON = sys.implementation.name == "cpython"
# Objects whose finalisers do no more than a flush. Each writes into those after it.
PLAIN_FILES = (
    _io.TextIOWrapper,
    _io.BufferedWriter,
    _io.BufferedRandom,
    _io.BufferedReader,
    _io.FileIO,
)


def write_record(flags: int, code: int = 0, cpu_us: int = 0, size: int = 0) -> None:
    os.write(FD_RECORDS, RECORD.pack(flags, code, cpu_us, 0, size, 0))


def copy(source: int, offset: int, size: int, target: int) -> None:
    """Appends part of one file to another."""
    while size:
        done = os.write(target, os.pread(source, min(size, CHUNK_BYTES), offset))
        if not done:
            raise EOFError
        offset += done
        size -= done


def move_to(fd: int, target: int) -> None:
    if fd != target:
        os.dup2(fd, target)
        os.close(fd)


class Batch:
    """The first process's side: it hands out the inputs and writes the records."""

    def __init__(self) -> None:
        fields = HEADER.unpack(os.pread(FD_INPUTS, HEADER.size, 0))
        self.io, self.stop_early, self.count = fields[2:5]
        self.cpu_us, self.wall_us, self.output_bytes, self.memory_bytes = fields[5:9]
        self.input_name = fields[10].rstrip(b"\0")
        self.output_name = fields[11].rstrip(b"\0").lower()
        self.offset = HEADER.size

    def open_streams(self) -> None:
        """Puts nameless files behind the standard streams.

        This process never uses sys.stdin or sys.stdout, so each child finds them as new.
        """
        create = os.O_RDWR | os.O_CREAT | os.O_EXCL
        move_to(os.open(".", os.O_RDONLY), FD_FOLDER)
        move_to(os.open("input", create, 0o644), FD_STDIN_WRITER)
        move_to(os.open(os.devnull if self.io == IO_FILES else "input", os.O_RDONLY), 0)
        move_to(os.open("output", create, 0o644), 1)
        os.unlink("input")
        os.unlink("output")

    def offer_input(self) -> None:
        (size,) = SIZE.unpack(os.pread(FD_INPUTS, SIZE.size, self.offset))
        start = self.offset + SIZE.size
        self.offset = start + size
        if self.io != IO_FILES:
            os.lseek(FD_STDIN_WRITER, 0, os.SEEK_SET)
            copy(FD_INPUTS, start, size, FD_STDIN_WRITER)
            os.ftruncate(FD_STDIN_WRITER, size)
            os.lseek(0, 0, os.SEEK_SET)
        if self.io != IO_STREAMS:
            file = os.open(self.input_name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644)
            copy(FD_INPUTS, start, size, file)
            os.close(file)
        os.ftruncate(1, 0)
        os.lseek(1, 0, os.SEEK_SET)

    def clear_folder(self) -> int:
        """Empties the work folder. Returns a descriptor of the output file, or -1."""
        output = -1
        for name in os.listdir(FD_FOLDER):
            if output < 0 and os.fsencode(name).lower() == self.output_name:
                output = os.open(name, os.O_RDONLY)
            os.unlink(name)
        return output

    def report(self, child: int) -> bool:
        """Waits for the child and writes its record. False if the batch ends here."""
        _, status, usage = os.wait4(child, 0)
        file = self.clear_folder()
        written = os.lseek(file, 0, os.SEEK_END) if file >= 0 else 0
        printed = os.lseek(1, 0, os.SEEK_END)
        cpu_us = int((usage.ru_utime + usage.ru_stime) * 1e6)
        finished = (
            os.WIFEXITED(status)
            and cpu_us < self.cpu_us
            and usage.ru_maxrss * 1024 <= self.memory_bytes
            and max(written, printed) <= self.output_bytes
            and (file >= 0 or self.io != IO_FILES)
        )
        if finished:
            source, size = (file, written) if written or self.io == IO_FILES else (1, printed)
            write_record(FINISHED, os.WEXITSTATUS(status), cpu_us, size)
            copy(source, 0, size, FD_RECORDS)
        else:
            write_record(LEAVING if self.stop_early else 0, 0, cpu_us)
        if file >= 0:
            os.close(file)
        return finished or not self.stop_early

    def fork_inputs(self) -> None:
        """Returns only in a child, which has the streams, files and timers of one input."""
        for _ in range(self.count):
            self.offer_input()
            child = os.fork()
            if not child:
                os.closerange(FD_INPUTS, FD_END)
                _signal.setitimer(_signal.ITIMER_PROF, self.cpu_us / 1e6)
                _signal.setitimer(_signal.ITIMER_REAL, self.wall_us / 1e6)
                return
            if not self.report(child):
                break
        os._exit(0)


def imported_names(node: _ast.AST) -> "list[str]":
    """The modules that the import statements in and below a statement name."""
    if isinstance(node, _ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, _ast.ImportFrom):
        return [node.module] if node.module and not node.level else []
    blocks = (getattr(node, name, ()) for name in ("body", "orelse", "handlers", "finalbody"))
    return [name for block in blocks for inner in block for name in imported_names(inner)]


def load(path: str) -> Code:
    """Compiles the solution, and imports the standard modules that it will ask for."""
    with open(path, "rb") as file:
        source = file.read()
    for name in imported_names(compile(source, path, "exec", _ast.PyCF_ONLY_AST)):
        if name.partition(".")[0] in HARMLESS_MODULES:
            try:
                __import__(name)
            except ImportError:
                continue  # the solution will meet the same error
    folder = os.path.dirname(path)
    own_modules = {name.partition(".")[0] for name in os.listdir(folder)} - {"__main__"}
    if not own_modules.isdisjoint(sys.modules):
        raise ImportError("a file of the solution hides a module that is already loaded")
    sys.path.insert(0, folder)
    return compile(source, path, "exec")


def new_main(path: str) -> "dict[str, object]":
    """Makes the solution's module, and returns its globals."""
    main = sys.modules["__main__"] = Module("__main__")
    names = main.__dict__
    names.update(__annotations__={}, __builtins__=__builtins__, __file__=path, __cached__=None)
    return names


def execute(code: Code) -> int:
    """Runs the solution's main thread, and returns the exit status."""
    try:
        exec(code, new_main(code.co_filename))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except (MemoryError, KeyboardInterrupt):
        os.abort()  # an ordinary run reports these as a limit and as a signal
    except BaseException:
        sys.excepthook(*sys.exc_info())
        return 1
    return 0


def flush(stream: "_io._IOBase | None") -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:
        return False
    return True


def run_finalisers(inherited_modules: int) -> None:
    """Does what freeing the solution's objects would do, and frees them only if that is needed."""
    objects = gc.get_objects()  # only the child's: the others are frozen
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    if kinds.issubset(PLAIN_FILES):
        for kind in filter(kinds.__contains__, PLAIN_FILES):
            for file in [item for item in objects if type(item) is kind]:
                flush(file)
        return
    # The interpreter's own steps, for the solution's modules alone.
    del objects, kinds
    gc.collect()
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    for name in ["__main__", *list(sys.modules)[inherited_modules:]]:
        sys.modules.pop(name, None)
    gc.collect()


def run_and_exit(code: Code) -> None:
    """Ends as CPython does, but leaves out its finalisation, which would copy most pages."""
    inherited_modules = len(sys.modules)
    status = execute(code)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not flush(sys.stdout):
        status = 120
    run_finalisers(inherited_modules)
    flush(sys.__stdout__)
    os._exit(status)


def main() -> None:
    del sys.argv[0]
    os.dup2(0, FD_INPUTS)
    os.dup2(1, FD_RECORDS)
    try:
        batch = Batch()
        batch.open_streams()
        code = load(sys.argv[0])
        if IS_CPYTHON:
            # A child's collections then pass over these objects, and so do not copy their pages.
            gc.freeze()
        batch.fork_inputs()
    except Exception:
        write_record(REFUSED)
        os._exit(0)
    if IS_CPYTHON:
        run_and_exit(code)
    # PyPy's own exit frees nothing, so it is quick.
    try:
        exec(code, new_main(code.co_filename))
    except MemoryError:
        os.abort()


DRIVER = sys.modules["__main__"]  # keeps this module alive once the solution has taken its name
main()
