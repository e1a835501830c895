"""Self-avoiding walks past the judge's limits, against the textbook, CP-SAT and plain search.

The comparisons with CP-SAT take about six minutes, nearly all of it CP-SAT's. They need a Python
with OR-Tools, named in CPSAT_PYTHON, and are skipped without one:

    micromamba create -p ~/ortools -c conda-forge ortools-python
    CPSAT_PYTHON=~/ortools/bin/python ./dev bench walks
"""

import random
import statistics

from harness import DRAFTS, SOURCE, MiB, benchmark, duration, size

CPSAT_SECONDS_A_CASE = 10

# OEIS A007764: the walks between opposite corners of an open n x n grid, for n from 2.
CORNER_TO_CORNER = (
    2,
    12,
    184,
    8512,
    1262816,
    575780564,
    789360053252,
    3266598486981642,
    41044208702632496804,
    1568758030464750013214100,
    182413291514248049241470885236,
    64528039343270018963357185158482118,
)


def case(cells, steps=1):
    return f"{len(cells)} {len(cells[0])} {steps}\n" + "".join("".join(r) + "\n" for r in cells)


def between_corners(side, is_open=lambda row, col: True):
    cells = [["." if is_open(row, col) else "X" for col in range(side)] for row in range(side)]
    cells[0][0], cells[-1][-1] = "S", "D"
    return cells


def tempter_file(bench, name, cases):
    return bench.file(name, [*cases, "0 0 0\n"])


def solve_set(bench, name):
    cases, answers = bench.data(name)
    return bench.statewalk("solve tempter", stdin=cases, expect=answers)


def against_textbook(bench, name, at_least):
    cases, answers = bench.data(name)
    textbook = bench.baseline("tempter_textbook", stdin=cases, expect=answers)
    runs = bench.measure(solve_set(bench, name), textbook)
    bench.faster(f"{name} against the textbook", *runs, at_least=at_least)


def against_cpsat(bench, name, at_least):
    """Our own figures come first, since they need no CP-SAT."""
    ours = bench.measure(solve_set(bench, name))
    what = f"{name}, every case answered: memory"
    bench.report(what, ours.peak_bytes / MiB, " MiB", at_most=1024, detail=duration(ours.seconds))

    cases, answers = bench.data(name)

    def never_wrong(out):
        pairs = zip(out.split(), answers.read_text().split(), strict=True)
        return all(got in (wanted, "UNKNOWN") for got, wanted in pairs)

    cpsat = bench.once(bench.cpsat("--cap", CPSAT_SECONDS_A_CASE, stdin=cases, expect=never_wrong))
    what = f"{name} against CP-SAT, which left {cpsat.out.count('UNKNOWN')} open"
    bench.faster(what, ours, cpsat, at_least=at_least)


@benchmark
def judge_size(bench):
    against_textbook(bench, "tempter-judge", 10)


@benchmark
def hard_7(bench):
    against_textbook(bench, "tempter-hard-7", 1000)


@benchmark
def cpsat_hard_10(bench):
    against_cpsat(bench, "tempter-hard-10", 30)


@benchmark
def cpsat_hard_14(bench):
    against_cpsat(bench, "tempter-hard-14", 10)


@benchmark
def cpsat_planted(bench):
    against_cpsat(bench, "tempter-planted", 30)


@benchmark
def cpsat_rooms(bench):
    against_cpsat(bench, "tempter-rooms", 30)


@benchmark
def junction_lattice(bench):
    gap = 28
    lattice = between_corners(5 * gap + 1, lambda row, col: row % gap == 0 or col % gap == 0)
    # Opposite corners of a 6 x 6 lattice have the same colour, so a walk misses one junction.
    given = {"stdin": tempter_file(bench, "lattice.in", [case(lattice)]), "expect": f"{34 * gap}\n"}
    ours = bench.measure(bench.statewalk("solve tempter --ask longest", **given))
    basic = "manhattan,parity,free-cells,reachable"
    plain = f"solve tempter --ask longest --engine dfs --pruners {basic} --time-limit 10"
    given.update(expect=lambda out: out in (f"{34 * gap}\n", "UNKNOWN\n"), exit_codes=(0, 3))
    dfs = bench.once(bench.statewalk(plain, **given))
    rival = "dfs, stopped at 10 s" if "UNKNOWN" in dfs.out else "dfs"
    bench.faster(f"longest on a 141 x 141 lattice against {rival}", ours, dfs, at_least=10)


@benchmark
def counts(bench):
    cases, answers = bench.data("tempter-counts")
    run = bench.measure(bench.statewalk("count tempter", stdin=cases, expect=answers))
    bench.report("tempter-counts, all exact", run.seconds * 1000, " ms")

    sides = range(2, 2 + len(CORNER_TO_CORNER))
    run = bench.measure(
        bench.statewalk(
            "count tempter --ask at-most=999",
            stdin=tempter_file(bench, "open.in", (case(between_corners(side)) for side in sides)),
            expect="".join(f"{walks}\n" for walks in CORNER_TO_CORNER),
        )
    )
    what = "A007764 up to 13 x 13, all exact: memory"
    bench.report(what, run.peak_bytes / MiB, " MiB", at_most=200, detail=duration(run.seconds))


def random_maze(pick, side, wall_share):
    cells = [["X" if pick.random() < wall_share else "." for _ in range(side)] for _ in range(side)]
    for mark, place in zip("SD", pick.sample(range(side * side), 2), strict=True):
        cells[place // side][place % side] = mark
    return cells


def near_the_longest(bench, side, count, seconds):
    """Asks random mazes with 4% to 25% walls for their longest walk, then for it and two more."""
    pick = random.Random(side)
    runs = []

    def ask(cells, question, *answers):
        command = bench.statewalk(
            f"solve tempter --ask {question} --time-limit {seconds}",
            stdin=tempter_file(bench, f"near-{side}-{len(runs)}.in", [case(cells)]),
            expect=lambda out: not answers or out.strip() in (*answers, "UNKNOWN"),
            exit_codes=(0, 3),
        )
        runs.append(bench.once(command))
        return runs[-1].out.strip()

    for number in range(count):
        cells = random_maze(pick, side, 0.04 + 0.21 * number / (count - 1))
        longest = ask(cells, "longest")
        if longest.isdigit():
            ask(cells, f"exactly={longest}", "YES")
            ask(cells, f"exactly={int(longest) + 2}", "NO")

    name = f"{side} x {side} near the longest"
    times = [run.seconds for run in runs]
    answered = sum("UNKNOWN" not in run.out for run in runs)
    bench.report(f"{name}: answered in {seconds} s each", answered, f" of {len(runs)}")
    bench.report(f"{name}: median", statistics.median(times) * 1000, " ms")
    peak = size(max(run.peak_bytes for run in runs))
    bench.report(f"{name}: slowest", max(times), " s", detail=peak)


@benchmark
def near_longest_20(bench):
    near_the_longest(bench, 20, count=12, seconds=10)


@benchmark
def near_longest_30(bench):
    """Where the search gives out."""
    near_the_longest(bench, 30, count=6, seconds=3)


NEVER_CUTS = """
  struct Never {
    static constexpr std::string_view name = "never";
    static constexpr auto sound_for = Questions::all;
    bool cuts(const Tempter&, const grid::WalkView&, StepsLeft) const { return false; }
  };
  static std::tuple<Never> pruners() { return {}; }
"""


@benchmark
def own_pruner(bench):
    text = (SOURCE / "problems" / "tempter" / "tempter.cpp").read_text()
    head, opening, rest = text.partition("struct Tempter {")
    source = bench.file("pruned.cpp", [head, opening, NEVER_CUTS, rest.replace('"tempter"', '"t"')])
    cases, answers = bench.data("tempter-hard-14")
    pruned = bench.statewalk("solve t", *bench.plugin(source), stdin=cases, expect=answers)
    runs = bench.measure(pruned, solve_set(bench, "tempter-hard-14"))
    bench.time_ratio("tempter-hard-14 with a pruner that never cuts, to plain", *runs, at_most=3)


@benchmark
def own_rule(bench):
    old = bench.release_1_0()
    given = {"stdin": DRAFTS / "zip.in", "expect": "1\n"}
    with_rule = bench.plugin(SOURCE / "docs" / "examples" / "zip.cpp")
    with_pruner = old.plugin(DRAFTS / "zip_walk.cpp")
    runs = bench.measure(
        bench.statewalk("count zip --max-solutions 2", *with_rule, **given),
        old.statewalk("count zip-walk --max-solutions 2", *with_pruner, **given),
    )
    bench.faster("Zip proved unique, against the draft on release 1.0", *runs, at_least=8)


@benchmark
def open_lattice(bench):
    walks = "17245332\n"  # OEIS A001411.
    plugin = bench.plugin(DRAFTS / "saw.cpp")
    given = {"stdin": bench.file("saw.in", "16\n"), "expect": walks}
    ours, bare, by_hand = bench.measure(
        bench.statewalk("solve saw-walk", *plugin, **given),
        bench.statewalk("solve saw-walk --pruners none", *plugin, **given),
        bench.baseline("saw_by_hand", 16, folder=DRAFTS, expect=walks),
    )
    bench.time_ratio("the 16-step walks with no target, to a program for them", ours, by_hand, 2)
    bench.time_ratio("the same, to --pruners none", ours, bare)
