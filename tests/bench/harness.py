"""What a benchmark is written with. Each other file here holds benchmarks like this one:

    @benchmark
    def robot_judge(bench):
        cases, answers = bench.data("robot-judge")
        ours, textbook = bench.measure(
            bench.statewalk("solve robot-motion", stdin=cases, expect=answers),
            bench.baseline("robot_textbook", stdin=cases, expect=answers),
        )
        bench.faster("robot-judge against the textbook", ours, textbook, at_least=1.5)

Times are of the whole process: the best of several runs, interleaved with those of its rivals.
"""

import dataclasses
import itertools
import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Callable

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
PUBLIC = SOURCE.parent / "shared" / "data" / "public"
DRAFTS = HERE / "drafts"
RELEASE_1_0 = "acceb9f"
RELEASE_1_1 = "4ee579b"
MiB = 1 << 20

FEWEST_RUNS = 3
MOST_RUNS = 25
SECONDS_EACH = 3.0  # Between those two, a command is run again until it has used this much time.
SLOW_SECONDS = 15.0


class Skipped(Exception):
    """The benchmark needs something that this machine lacks."""


class Failed(Exception):
    """A program gave a wrong answer, crashed or hung."""


def benchmark(function):
    """Marks `function(bench)` for run.py to find."""
    function.is_benchmark = True
    return function


@dataclasses.dataclass(frozen=True)
class Command:
    argv: tuple[str, ...]
    stdin: Path | None = None
    # What it must print: a text, a file, or a function of the output that returns whether it is.
    expect: str | Path | Callable[[str], bool] | None = dataclasses.field(
        default=None, compare=False
    )
    exit_codes: tuple[int, ...] = (0,)
    timeout: float = 3600
    address_space: int | None = None  # In bytes, like `ulimit -v`.


@dataclasses.dataclass(frozen=True)
class Measured:
    """A command's fastest run."""

    seconds: float
    peak_bytes: int
    out: str
    err: str


@dataclasses.dataclass(frozen=True)
class Row:
    what: str
    detail: str = ""
    figure: str = ""
    target: str = ""
    verdict: str = ""


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{number(seconds)} s"


def size(count):
    return f"{number(count / MiB)} MiB"


def number(value):
    return f"{value:,.0f}" if isinstance(value, int) or value >= 99.95 else f"{value:.3g}"


class Bench:
    """Builds and measures programs, and hands each resulting Row to `on_row`."""

    def __init__(self, build, scratch, on_row, cpu_time=False, source=SOURCE):
        self.source = source
        self.build = build
        self.scratch = scratch
        self._on_row = on_row
        self._cpu_time = cpu_time
        self._slow = {}
        cache = (build / "CMakeCache.txt").read_text().splitlines()
        self.compiler = next(
            line.partition("=")[2] for line in cache if line.startswith("CMAKE_CXX_COMPILER:")
        )

    # Inputs

    def data(self, name):
        """The files NAME.in and NAME.out of tests/data."""
        return tuple(SOURCE / "tests" / "data" / f"{name}.{end}" for end in ("in", "out"))

    def public(self, name):
        """The same for PUZZLE/NAME of the public data, without which the benchmark is skipped."""
        files = tuple(PUBLIC / f"{name}.{end}" for end in ("in", "out"))
        if not files[0].exists():
            raise Skipped(f"no {os.path.relpath(files[0], SOURCE)}")
        return files

    def file(self, name, text):
        """Writes a scratch file from a string, or from an iterable of them."""
        path = self.scratch / name
        with path.open("w") as out:
            out.writelines([text] if isinstance(text, str) else text)
        return path

    # Commands. `options` are the fields of Command.

    def command(self, *argv, **options):
        return Command(tuple(map(str, argv)), **options)

    def statewalk(self, words, *more, threads=1, **options):
        """The driver with `words`, split as by a shell, and then `more` as they are.

        `threads=None` is for the subcommands that have no --threads.
        """
        flag = () if threads is None else ("--threads", threads)
        driver = self.build / "bin" / "statewalk"
        return self.command(driver, *shlex.split(words), *more, *flag, **options)

    def baseline(self, name, *arguments, folder=HERE / "baselines", optimise="-O3", **options):
        """NAME.cpp, built by the driver's compiler, by default with the driver's optimisation."""
        program = self._compiled(folder / f"{name}.cpp", optimise)
        return self.command(program, *arguments, **options)

    def plugin(self, source):
        """The flags that load `source`, built at -O2 as statewalk_add_plugin does by default."""
        library = self.build / "bench" / f"{source.stem}.so"
        library.parent.mkdir(exist_ok=True)
        flags = ["-std=c++20", "-O2", "-w", "-shared", "-fPIC", "-fvisibility=hidden"]
        include = self.source / "framework" / "include"
        framework = self.build / "framework" / "libstatewalk_framework.a"
        command = [self.compiler, *flags, "-I", include, source, framework, "-o", library]
        subprocess.run(command, check=True)
        return "--plugin", library

    def checkout(self, commit, folder):
        """Writes the sources of `commit` to `folder`, and returns that."""
        git = ["git", "-C", SOURCE, "archive", commit]
        archive = shutil.which("git") and subprocess.run(git, capture_output=True).stdout
        if not archive:
            raise Skipped(f"git does not have commit {commit}")
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        return folder

    def release_1_0(self):
        """A Bench whose commands run release 1.0, which it builds from git the first time."""
        source = self.build / "bench" / "1.0"
        build = source / "build"
        if not (build / "bin" / "statewalk").exists():
            self.checkout(RELEASE_1_0, source)
            options = ["-DSTATEWALK_BUILD_TESTS=OFF", f"-DCMAKE_CXX_COMPILER={self.compiler}"]
            for step in (["-S", source, "-B", build, "-G", "Ninja", *options], ["--build", build]):
                subprocess.run(["cmake", *step], stdout=subprocess.DEVNULL, check=True)
        return Bench(build, self.scratch, self._on_row, self._cpu_time, source)

    def cpsat(self, *arguments, **options):
        """baselines/tempter_cpsat.py. Skips unless $CPSAT_PYTHON, or this Python, has OR-Tools."""
        python = os.environ.get("CPSAT_PYTHON", sys.executable)
        probe = subprocess.run([python, "-c", "import ortools"], capture_output=True, check=False)
        if probe.returncode != 0:
            raise Skipped("no CP-SAT: set CPSAT_PYTHON to a Python that has ortools")
        return self.command(python, HERE / "baselines" / "tempter_cpsat.py", *arguments, **options)

    # Measuring

    def in_cpu_time(self):
        """A Bench that measures processor time, with that of child processes."""
        return Bench(self.build, self.scratch, self._on_row, True, self.source)

    def measure(self, *commands):
        """A Measured for each command, or just the one. Every run's output is verified.

        A slow command runs once, and that run serves every benchmark that asks for it.
        """
        runs = {command: [] for command in commands}
        for _ in range(MOST_RUNS):
            for command, done in runs.items():
                if len(done) < FEWEST_RUNS or sum(run.seconds for run in done) < SECONDS_EACH:
                    done.append(self.once(command))
        best = [min(runs[command], key=lambda run: run.seconds) for command in commands]
        return best if len(best) > 1 else best[0]

    def once(self, command):
        """One verified run."""
        run = self._slow.get(command) or self._run(command)
        if run.seconds >= SLOW_SECONDS:
            self._slow[command] = run
        _verify(command, run.out)
        return run

    # Reporting

    def report(self, what, value, unit="", *, at_least=None, at_most=None, detail=""):
        """One row of the table. Without a target it only informs."""
        target = verdict = ""
        if at_least is not None or at_most is not None:
            sign, bound = ("<=", at_most) if at_least is None else (">=", at_least)
            target = f"{sign} {number(bound)}{unit}"
            verdict = "met" if (value <= bound if at_least is None else value >= bound) else "MISSED"
        self._on_row(Row(what, detail, number(value) + unit, target, verdict))

    def faster(self, what, ours, theirs, at_least=None):
        """Reports how many times faster `ours` is."""
        ratio = theirs.seconds / ours.seconds
        self.report(what, ratio, "x faster", at_least=at_least, detail=_times(ours, theirs))

    def time_ratio(self, what, ours, theirs, at_most=None):
        """Reports our time as a multiple of theirs."""
        ratio = ours.seconds / theirs.seconds
        self.report(what, ratio, "x time", at_most=at_most, detail=_times(ours, theirs))

    def memory_ratio(self, what, ours, theirs, at_most=None):
        """Reports our peak memory as a multiple of theirs."""
        ratio = ours.peak_bytes / theirs.peak_bytes
        detail = f"{size(ours.peak_bytes)} : {size(theirs.peak_bytes)}"
        self.report(what, ratio, "x memory", at_most=at_most, detail=detail)

    def _compiled(self, source, optimise="-O3"):
        program = self.build / "bench" / f"{source.stem}{optimise}"
        if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
            program.parent.mkdir(exist_ok=True)
            flags = ["-std=c++20", optimise, "-DNDEBUG"]
            subprocess.run([self.compiler, *flags, source, "-o", program], check=True)
        return program

    def _run(self, command):
        def limit_address_space():
            if command.address_space:
                resource.setrlimit(resource.RLIMIT_AS, (command.address_space,) * 2)

        report, out, err = (self.scratch / f"last.{end}" for end in ("report", "out", "err"))
        with open(command.stdin or os.devnull) as stdin, out.open("w") as o, err.open("w") as e:
            meter = subprocess.Popen(
                [self._compiled(HERE / "meter.cpp"), report, *command.argv],
                stdin=stdin,
                stdout=o,
                stderr=e,
                cwd=self.scratch,
                start_new_session=True,
                preexec_fn=limit_address_space,
            )
        try:
            if meter.wait(command.timeout) != 0:
                raise Failed(f"{_name(command)} could not be measured")
        except subprocess.TimeoutExpired:
            raise Failed(f"{_name(command)} took over {duration(command.timeout)}") from None
        finally:
            if meter.poll() is None:
                os.killpg(meter.pid, signal.SIGKILL)
                meter.wait()
        wall, cpu, peak, code = report.read_text().split()
        if int(code) not in command.exit_codes:
            raise Failed(f"{_name(command)} exited with {code}: {err.read_text()[:300].strip()}")
        seconds = float(cpu if self._cpu_time else wall)
        return Measured(seconds, int(peak), out.read_text(), err.read_text())


def _name(command):
    return shlex.join([Path(command.argv[0]).name, *command.argv[1:]])


def _times(ours, theirs):
    return f"{duration(ours.seconds)} : {duration(theirs.seconds)}"


def _verify(command, out):
    expect = command.expect.read_text() if isinstance(command.expect, Path) else command.expect
    if callable(expect):
        if not expect(out):
            raise Failed(f"{_name(command)} gave a wrong answer")
    elif expect is not None and out != expect:
        pairs = itertools.zip_longest(out.split("\n"), expect.split("\n"))
        line, (got, wanted) = next((n, pair) for n, pair in enumerate(pairs, 1) if len({*pair}) > 1)
        raise Failed(f"{_name(command)} printed {got!r} on line {line}, not {wanted!r}")


def tempter_cases(path):
    """The cases of a Tempter file, each as its text."""
    lines = iter(path.read_text().splitlines(keepends=True))
    headers = itertools.takewhile(lambda line: line.split() != ["0", "0", "0"], lines)
    return [head + "".join(itertools.islice(lines, int(head.split()[0]))) for head in headers]
