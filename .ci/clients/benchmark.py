"""Measures the kernel through jupyter_client: beside ipykernel, and as a class.

Each argument is "ipykernel", "scripts" or the name of a lesson for the class to run.
"""

import asyncio
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

import nbformat
import psutil
from jupyter_client.manager import AsyncKernelManager

from lab import NOTEBOOKS, PATIENCE

KERNELS = pathlib.Path(__file__).parents[2] / "cmd/internal/bench/testdata/kernels"
LAUNCHES, CELLS, PRINTS, CLASS = 21, 200, 20_000, 30
PRINT_LOOPS = {
    "puzzlelab": f"for i := range {PRINTS} {{ fmt.Println(i) }}",
    "python3": f"for i in range({PRINTS}): print(i)",
}


class Kernel:
    @classmethod
    async def start(cls, name, folder):
        self, started = cls(), time.perf_counter()
        self.manager = AsyncKernelManager(kernel_name=name)
        await self.manager.start_kernel(cwd=folder, stderr=subprocess.DEVNULL)
        self.client = self.manager.client()
        self.client.start_channels()
        await self.client.kernel_info(reply=True, timeout=PATIENCE)
        self.first_reply = time.perf_counter() - started
        await self.client.execute("1+1", reply=True, timeout=PATIENCE)
        self.first_cell = time.perf_counter() - started
        await self.client.wait_for_ready(PATIENCE)
        return self

    async def run(self, code):
        """Returns the seconds from sending a cell until the kernel is idle, and its output."""
        printed, started = [], time.perf_counter()
        request = self.client.execute(code)
        while True:
            message = await self.client.get_iopub_msg(timeout=PATIENCE)
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["msg_type"] == "stream":
                printed.append(message["content"]["text"])
            if message["content"].get("execution_state") == "idle":
                break
        seconds = time.perf_counter() - started
        while (reply := await self.client.get_shell_msg(timeout=PATIENCE))["parent_header"]["msg_id"] != request:
            pass
        if reply["content"]["status"] != "ok":
            raise RuntimeError(f"{code}: {reply['content']}")
        return seconds, "".join(printed)

    def megabytes(self, kind):
        """Sums "rss", or "pss" in which shared pages count once, over the kernel and its worker."""
        process = psutil.Process(self.manager.provisioner.pid)
        return sum(getattr(p.memory_full_info(), kind, float("nan")) for p in [process, *process.children()]) / 1e6

    async def stop(self):
        self.client.stop_channels()
        await self.manager.shutdown_kernel()


async def side_by_side(folder):
    samples = {}  # by measure, then by kernel

    def note(measure, name, value):
        samples.setdefault(measure, {}).setdefault(name, []).append(value)

    # The kernels take turns, so that both meet the same load.
    for _ in range(LAUNCHES):
        for name in PRINT_LOOPS:
            kernel = await Kernel.start(name, folder)
            note("launch to first reply, ms", name, kernel.first_reply * 1e3)
            note("launch to first result, ms", name, kernel.first_cell * 1e3)
            await kernel.stop()
    kernels = {name: await Kernel.start(name, folder) for name in PRINT_LOOPS}
    for _ in range(CELLS):
        for name, kernel in kernels.items():
            note("1+1 until idle, ms", name, (await kernel.run("1+1"))[0] * 1e3)
    for name, kernel in kernels.items():
        note("memory after those (RSS), MB", name, kernel.megabytes("rss"))
        note("memory after those (PSS), MB", name, kernel.megabytes("pss"))
    for _ in range(5):
        for name, kernel in kernels.items():
            seconds, printed = await kernel.run(PRINT_LOOPS[name])
            if printed != "".join(f"{i}\n" for i in range(PRINTS)):
                raise RuntimeError(f"{name} lost output")
            note(f"{PRINTS:,} prints, ms", name, seconds * 1e3)
    for kernel in kernels.values():
        await kernel.stop()

    print(f"{'median':32}{'puzzlelab':>10}{'ipykernel':>10}{'ratio':>8}")
    for measure, values in samples.items():
        ours, theirs = (statistics.median(values[name]) for name in PRINT_LOOPS)
        print(f"{measure:32}{ours:10.1f}{theirs:10.1f}{theirs / ours:8.1f}")
    # ZeroMQ waits 100 to 200 ms to try again if it connects before a kernel listens.
    launches = samples["launch to first reply, ms"]["puzzlelab"]
    print(f"puzzlelab's {LAUNCHES} first replies, ms:", *(round(ms) for ms in sorted(launches)))


async def scripts(folder):
    """Times the script benchmark's kernels as cells, and under puzzlelab run."""
    ratios = []
    for path in sorted(KERNELS.glob("*.go")):
        kernel, in_cell, in_run = await Kernel.start("puzzlelab", folder), [], []
        for _ in range(5):
            await kernel.run(path.read_text())
            in_cell.append((await kernel.run("main()"))[0])
            started = time.perf_counter()
            subprocess.run(["puzzlelab", "run", path], stdout=subprocess.DEVNULL, check=True)
            in_run.append(time.perf_counter() - started)
        await kernel.stop()
        ratios.append(min(in_cell) / min(in_run))
        print(f"{path.stem:12} a cell takes {ratios[-1]:.2f} of the time of run")
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}")


async def classroom(folder, lesson):
    """Every student presses "Run all" at the same moment, which is the worst that a class can do."""
    cells = [c.source for c in nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4).cells if c.cell_type == "code"]
    kernels = await asyncio.gather(*(Kernel.start("puzzlelab", folder) for _ in range(CLASS)))

    async def student(kernel):
        return [(await kernel.run(code))[0] * 1e3 for code in cells]

    started = time.perf_counter()
    times = sum(await asyncio.gather(*map(student, kernels)), [])
    seconds = time.perf_counter() - started
    rss, pss = (statistics.mean(k.megabytes(kind) for k in kernels) for kind in ("rss", "pss"))
    await asyncio.gather(*(k.stop() for k in kernels))
    print(f"{CLASS} kernels at once run the {len(cells)} cells of {lesson} in {seconds:.1f} s")
    print(f"  a cell: median {statistics.median(times):.0f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.0f} ms")
    print(f"  a kernel afterwards: RSS {rss:.0f} MB, PSS {pss:.0f} MB")


with tempfile.TemporaryDirectory() as scratch:
    print(f"{psutil.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}")
    parts = {"ipykernel": side_by_side, "scripts": scripts}
    for part in sys.argv[1:] or [*parts, "connect4"]:
        asyncio.run(parts[part](scratch) if part in parts else classroom(scratch, part))
