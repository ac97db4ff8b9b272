"""Jupyter's own conformance suite, and the life of the kernel's processes."""

import signal
import subprocess
import sys
import unittest

import jupyter_kernel_test
import psutil
from jupyter_client.manager import start_new_kernel

from lab import PATIENCE, wait_until


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "puzzlelab"
    language_name = "go"
    file_extension = ".go"

    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'fmt.Fprintln(os.Stderr, "oops")'
    completion_samples = [
        {"text": "strings.ToUpperS", "matches": {"ToUpperSpecial"}},
        {"text": "connect4.ErrNoW", "matches": {"ErrNoWin"}},
    ]
    complete_code_samples = ["1", "x := 1", "func f() {}", ":help"]
    incomplete_code_samples = ["func f() {", "x := []int{1,", "1 +", "s := `text"]
    invalid_code_samples = ["1)", 's := "text']
    code_generate_error = 'panic("oops")'
    code_execute_result = [
        {"code": "6 * 7", "result": "42"},
        {"code": "slices.Max([]int{1, 3, 2})", "result": "3"},
        {"code": "connect4.Sample(2)", "mime": "image/png"},
    ]
    code_display_data = [
        {"code": "lab.Show(rama.Sample(1))", "mime": "image/png"},
        {"code": "lab.Show(image.NewGray(image.Rect(0, 0, 8, 8)))", "mime": "image/png"},
    ]
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "connect4.Solve"
    code_clear_output = "lab.Clear()"

    # The one test that does not apply. The pager is a deprecated payload that
    # nbclient drops, so documentation is sent as ordinary output instead.
    test_pager = None


class Life(unittest.TestCase):
    def setUp(self):
        self.manager, self.client = start_new_kernel(kernel_name="puzzlelab")
        self.addCleanup(self.manager.shutdown_kernel)
        self.addCleanup(self.client.stop_channels)

    def execute(self, code, on_output=lambda: None, **options):
        """Returns the name of the cell's error, or what it printed."""
        printed = []

        def hook(message):
            if message["msg_type"] == "stream":
                printed.append(message["content"]["text"])
                on_output()

        reply = self.client.execute_interactive(code, timeout=PATIENCE, output_hook=hook, **options)
        return reply["content"].get("ename") or "".join(printed)

    def test_interrupt_by_message_and_by_signal(self):
        self.execute("x := 41")
        for interrupt in self.manager.interrupt_kernel, lambda: self.manager.signal_kernel(signal.SIGINT):
            self.assertEqual(self.execute('fmt.Print("go"); for {}', interrupt), "interrupt")
            self.assertEqual(self.execute("fmt.Print(x + 1)"), "42")

    def test_restart(self):
        self.execute("x := 1")
        self.manager.restart_kernel()
        self.client.wait_for_ready(PATIENCE)
        self.assertEqual(self.execute("x"), "compile error")

    def test_input(self):
        printed = self.execute("var s string; fmt.Scan(&s); fmt.Print(s + s)", allow_stdin=True, stdin_hook=lambda _: self.client.input("ž"))
        self.assertEqual(printed, "žž")

    def test_state_survives_the_death_of_the_interpreter(self):
        self.execute("x := 41")
        (worker,) = psutil.Process(self.manager.provisioner.pid).children()
        self.assertEqual(self.execute('fmt.Print("go"); for {}', self.once(worker.kill)), "crash")
        self.assertEqual(self.execute("fmt.Print(x + 1)"), "42")

    @staticmethod
    def once(action):
        pending = [action]
        return lambda: pending and pending.pop()()


class Orphan(unittest.TestCase):
    def test_nothing_outlives_jupyter(self):
        program = """
from jupyter_client.manager import start_new_kernel
manager, client = start_new_kernel(kernel_name="puzzlelab")
client.execute_interactive('fmt.Println("go"); for {}', output_hook=lambda m: m["msg_type"] == "stream" and print(flush=True))
"""
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as jupyter:
            jupyter.stdout.readline()
            family = psutil.Process(jupyter.pid).children(recursive=True)
            jupyter.kill()
        self.assertEqual(len(family), 2)

        def gone(process):
            try:
                return process.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        wait_until(lambda: all(map(gone, family)), "the kernel and its worker end")
