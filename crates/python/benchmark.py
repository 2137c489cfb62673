"""Times the package against the `redwire` command and against Rust. See docs/python.md.

Each figure is the best of several runs, which alternate so that both sides meet the same load.
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import redwire

RISCV_START = (183, 4, 103)


def seconds(work: Callable[[], object]) -> float:
    """The time on the clock that the work takes."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best(runs: int, *sides: Callable[[], float]) -> list[float]:
    """The least figure of each side."""
    return [
        min(figures) for figures in zip(*([s() for s in sides] for _ in range(runs)), strict=True)
    ]


def started(path: Path) -> redwire.Simulator:
    """`riscv-cpu` with its clock on, under the command's rules."""
    simulator = redwire.open(path, game="1.18.2")
    simulator.click(RISCV_START)
    return simulator


def long_run(args: argparse.Namespace) -> None:
    """Loading counts on both sides."""
    path = args.builds / "riscv-cpu.schem"
    flags = ["--use", ",".join(map(str, RISCV_START)), "--ticks", str(args.ticks)]
    command = [args.command, "run", path, *flags]
    native, python = best(
        args.runs,
        lambda: seconds(lambda: subprocess.run(command, check=True, capture_output=True)),
        lambda: seconds(lambda: started(path).run(args.ticks)),
    )
    print(f"riscv-cpu: command {native:.2f} s, Python {python:.2f} s: {native / python:.0%}")


def short_steps(args: argparse.Namespace) -> None:
    """A step sets the clock's four levers, runs half a cycle and reads both outputs."""
    path, fired = args.builds / "fibonacci-cpu.toml", set()

    def in_rust() -> float:
        reply = subprocess.check_output([args.port_cycle, path, str(args.steps)], text=True).split()
        fired.add(int(reply[1]))
        return float(reply[0])

    def in_python() -> float:
        bench = redwire.Bench(path)
        steps = [(bench["clock"] ^ 15, 4), (bench["clock"], 80)] * (args.steps // 2)
        start = time.perf_counter()
        for clock, ticks in steps:
            bench["clock"] = clock
            bench.run(ticks)
            _ = bench["value"], bench["pc"]
        each = (time.perf_counter() - start) * 1e6 / len(steps)
        fired.add(bench.fired)
        return each

    rust, python = best(args.runs, in_rust, in_python)
    if len(fired) != 1:
        raise SystemExit(f"the two did different work: {fired} ticks fired")
    print(
        f"fibonacci-cpu, a step: Rust {rust:.1f} us, Python {python:.1f} us: {python - rust:+.1f}"
    )


def two_threads(args: argparse.Namespace) -> None:
    """Each thread runs a copy of `riscv-cpu`."""
    simulator = started(args.builds / "riscv-cpu.schem")

    def on(threads: int) -> float:
        copies = [simulator.copy() for _ in range(threads)]
        with ThreadPoolExecutor(threads) as pool:
            return seconds(lambda: list(pool.map(lambda copy: copy.run(args.ticks), copies)))

    one, two = best(args.runs, lambda: on(1), lambda: on(2))
    print(f"threads: one {one:.2f} s, two {two:.2f} s: {2 * one / two:.2f} times the work")


def main() -> None:
    """Print the three figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", type=Path, help="a folder with riscv-cpu and fibonacci-cpu")
    parser.add_argument("--command", default="target/release/redwire")
    parser.add_argument("--port-cycle", default="target/release/examples/port_cycle")
    parser.add_argument("--ticks", type=int, default=4_000_000)
    parser.add_argument("--steps", type=lambda text: int(text) // 2 * 2, default=100_000)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    for measure in (long_run, short_steps, two_threads):
        measure(args)


if __name__ == "__main__":
    main()
