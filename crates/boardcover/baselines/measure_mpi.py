"""Holds `count --mpi` against one process, on this machine. Exits with 1 if a target is missed.

Usage: python3 measure_mpi.py BOARDCOVER [ARGUMENT...]

BOARDCOVER must be built with the feature `mpi`. The arguments are for `count`, by default 27x27.
It needs Linux, Open MPI and GNU time.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 3
MOST_TIME = 1.5
MOST_MEMORY = 0.4

MPIRUN = "mpirun --allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo --mca pml ob1".split()
SHARED_MEMORY = "--mca btl self,vader".split()
LOOPBACK_TCP = "--mca btl self,tcp --mca btl_tcp_if_include lo".split()


@dataclass
class Run:
    count: str
    seconds: float
    # The peak resident size of the largest process.
    mebibytes: float


def measure(launcher: list[str], command: list[str]) -> Run:
    with tempfile.NamedTemporaryFile("r") as sizes:
        watched = ["time", "--append", "--output", sizes.name, "--format", "%M", *command]
        started = time.monotonic()
        ended = subprocess.run(launcher + watched, capture_output=True, text=True, check=True)
        seconds = time.monotonic() - started
        return Run(ended.stdout, seconds, max(map(int, sizes)) / 1024)


def loopback_bytes() -> int:
    return int(Path("/sys/class/net/lo/statistics/tx_bytes").read_text())


def main() -> int:
    count = [sys.argv[1], "count", *(sys.argv[2:] or ["27x27"])]
    alone: list[Run] = []
    paired: list[Run] = []
    for _ in range(ROUNDS):
        alone.append(measure([], [*count, "--threads", "2"]))
        paired.append(measure([*MPIRUN, *SHARED_MEMORY, "-n", "2"], [*count, "--mpi"]))
    sent_before = loopback_bytes()
    four = measure([*MPIRUN, *LOOPBACK_TCP, "-n", "4"], [*count, "--mpi"])
    sent = loopback_bytes() - sent_before

    alone_seconds = statistics.median(run.seconds for run in alone)
    paired_seconds = statistics.median(run.seconds for run in paired)
    time_ratio = paired_seconds / alone_seconds
    memory_ratio = four.mebibytes / alone[0].mebibytes
    counts_agree = len({run.count for run in [*alone, *paired, four]}) == 1
    print(f"one process, two threads: {alone_seconds:.1f} s, {alone[0].mebibytes:.0f} MiB")
    print(f"two ranks: {paired_seconds:.1f} s, {time_ratio:.2f}x; {paired[0].mebibytes:.0f} MiB each")
    print(f"four ranks: {four.mebibytes:.0f} MiB each, {memory_ratio:.2f}x; {sent / 1e9:.1f} GB sent")
    print("the counts agree" if counts_agree else "the counts differ")
    return 0 if counts_agree and time_ratio <= MOST_TIME and memory_ratio <= MOST_MEMORY else 1


if __name__ == "__main__":
    sys.exit(main())
