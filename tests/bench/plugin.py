"""How long a puzzle's author waits for the compiler."""

from harness import SOURCE, benchmark


@benchmark
def compile_ice_maze(bench):
    source = SOURCE / "docs" / "examples" / "ice_maze.cpp"
    include = SOURCE / "framework" / "include"
    run = bench.measure(
        bench.command(bench.compiler, "-std=c++20", "-O2", "-fPIC", "-I", include, "-c", source)
    )
    bench.report("compiling the ice maze at -O2", run.seconds, " s", at_most=10)
    bench.report("its length", len(source.read_text().splitlines()), " lines", at_most=40)
