"""A student's first minutes, in real JupyterLab in headless Chromium."""

import json
import os
import pathlib
import secrets
import shutil
import tempfile
import unittest

from playwright.sync_api import expect

from lab import NOTEBOOKS, Notebook, chromium, free_port, server, wait_until


class Browser(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        lesson = shutil.copy(NOTEBOOKS / "connect4.ipynb", folder)
        self.saved = pathlib.Path(lesson)
        self.steps = sum(c["cell_type"] == "code" for c in json.loads(pathlib.Path(lesson).read_text())["cells"])
        for plugin, settings in {
            # By default only the cells in view exist, and the test counts them all.
            "notebook-extension/tracker": {"windowingMode": "none"},
            "apputils-extension/notification": {"fetchNews": "false"},
        }.items():
            path = pathlib.Path(folder, ".settings", "@jupyterlab", plugin + ".jupyterlab-settings")
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(settings))

        port, token = free_port(), secrets.token_hex()
        argv = [
            "jupyter-lab", "--no-browser", "--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0",
            f"--IdentityProvider.token={token}", f"--LabApp.user_settings_dir={folder}/.settings",
            "--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]  # fmt: skip
        self.enterContext(server(argv + ["--allow-root"] * (os.geteuid() == 0), port, folder))
        self.notebook = Notebook(self.enterContext(chromium()))
        self.addCleanup(self.notebook.screenshot, "last")
        self.notebook.page.goto(f"http://127.0.0.1:{port}/lab/tree/connect4.ipynb?token={token}")
        self.notebook.await_kernel()

    def assert_drawn(self, picture):
        picture.scroll_into_view_if_needed()
        expect(picture).to_be_visible()
        self.assertGreater(picture.evaluate("img => img.decode().then(() => img.naturalWidth)"), 100)

    def test_a_lesson(self):
        notebook, page = self.notebook, self.notebook.page
        pictures = page.locator(".jp-OutputArea img")

        # Nobody has signed this copy, so JupyterLab sanitises its outputs.
        expect(page.get_by_title("Active cell not trusted").or_(page.get_by_title("Notebook not trusted")).first).to_be_attached()
        self.assert_drawn(pictures.first)
        saved = pictures.count()
        notebook.screenshot("1-untrusted")

        notebook.menu("Edit", "Clear Outputs of All Cells")
        expect(pictures).to_have_count(0)
        notebook.menu("Run", "Run All Cells")
        expect(notebook.cells.nth(self.steps - 1).locator(".jp-InputPrompt")).to_have_text(f"[{self.steps}]:")
        expect(pictures).to_have_count(saved)
        self.assert_drawn(pictures.last)
        notebook.screenshot("2-lesson")
        self.check_export(saved)

        expect(notebook.run("precious := 41; precious")).to_contain_text("41")
        cell = notebook.new_cell("connect4.S")
        page.keyboard.press("Tab")
        choice = page.locator(".jp-Completer-item").get_by_text("Standard", exact=True)
        expect(choice).to_be_visible()
        notebook.screenshot("3-completion")
        choice.click()
        expect(cell.locator(".cm-content")).to_have_text("connect4.Standard")

        output = notebook.run('fmt.Println("looping"); for {}')
        expect(output).to_contain_text("looping")
        notebook.menu("Kernel", "Interrupt Kernel")
        expect(output).to_contain_text("interrupted")

        output = notebook.run("var n int; fmt.Scan(&n); precious + n")
        output.locator("input").fill("1")
        page.keyboard.press("Enter")
        expect(output.locator(".jp-OutputArea-executeResult")).to_contain_text("42")
        notebook.screenshot("4-interrupt")

        self.check_input()
        self.check_markup()
        self.check_library_call()

        animation = notebook.run("lab.Play(lab.Must(rama.Simulate(rama.Sample(1))))").locator("img")
        self.assert_drawn(animation)
        first_frame = animation.screenshot()
        for _ in range(100):
            page.wait_for_timeout(100)
            if animation.screenshot() != first_frame:
                break
        else:
            self.fail("lab.Play stands still")
        notebook.screenshot("5-animation")

        self.check_flood()

    def test_the_debugger(self):
        notebook, page = self.notebook, self.notebook.page
        notebook.menu("Edit", "Select All Cells")
        page.keyboard.press("Escape")
        page.keyboard.type("dd")
        expect(notebook.cells).to_have_count(1)
        declaration, call, failing = (notebook.cells.nth(i) for i in (1, 2, 3))

        # All is typed first. A second after an edit, JupyterLab's debugger sends the
        # cell's breakpoints again, which can undo a click that comes at that moment.
        notebook.run("func count(board connect4.Board) int {\n\tsum := 40\n\tsum += board.Discs()\n\treturn sum\n}")
        expect(declaration.locator(".jp-InputPrompt")).to_have_text("[1]:")
        notebook.new_cell("bonus := []int{7, 9}\ntotal := count(connect4.Sample(2))\ntotal + bonus[1]")
        notebook.new_cell("func at(i int) int {\n\treturn bonus[i]\n}\nat(12)")
        page.get_by_title("Enable Debugger").click()
        calls, variables = page.locator(".jp-DebuggerCallstack"), page.locator(".jp-DebuggerVariables")
        expect(variables).to_be_visible()

        def run(cell):
            cell.locator(".cm-content").click()
            page.keyboard.press("Control+Enter")

        def row(name):
            return variables.locator("jp-tree-item").filter(has=page.get_by_text(name, exact=True)).first

        def press(button):
            page.get_by_role("toolbar", name="Callstack panel toolbar").get_by_role("button", name=button).click()

        def stops_at(cell, line):
            expect(cell.locator(".jp-DebuggerEditor-highlight")).to_contain_text(line)

        gutter = declaration.locator("div.cm-breakpoint-gutter").bounding_box()
        line = declaration.locator(".cm-line").nth(2).bounding_box()
        page.mouse.click(gutter["x"] + gutter["width"] / 2, line["y"] + line["height"] / 2)
        expect(page.locator(".jp-DebuggerBreakpoint")).to_contain_text("Cell [1]")

        run(call)
        expect(calls).to_contain_text("count")
        stops_at(declaration, "sum += ")
        expect(row("sum")).to_contain_text("40")
        notebook.screenshot("7-breakpoint")
        page.keyboard.press("F10")
        stops_at(declaration, "return sum")
        expect(row("sum")).to_contain_text("55")

        row("board").hover()
        row("board").locator(".jp-DebuggerVariables-renderVariable").click()
        self.assert_drawn(page.locator(".jp-VariableRendererPanel img"))
        notebook.screenshot("8-board")

        press("Step Out")
        stops_at(call, "total := ")
        press("Next")
        stops_at(call, "total + ")
        expect(row("total")).to_contain_text("55")
        row("bonus").click()
        expect(row("bonus").locator("jp-tree-item").last).to_contain_text("9")
        notebook.screenshot("9-cell")
        press("Continue")
        expect(call.locator(".jp-OutputArea")).to_contain_text("64")

        page.get_by_role("button", name="Pause on exception filter").click()
        page.locator(".lm-Menu-itemLabel").get_by_text("panic", exact=True).click()
        run(failing)
        stops_at(failing, "return bonus[i]")
        expect(row("i")).to_contain_text("12")
        notebook.screenshot("10-panic")
        press("Continue")
        notebook.await_kernel()

    def check_export(self, pictures):
        """Exports the notebook through the menu, and opens the page."""
        page = self.notebook.page
        self.notebook.menu("File", "Save and Export Notebook As")
        page.locator(".lm-Menu-itemLabel").get_by_text("HTML", exact=True).click()
        expect(page.locator(".jp-Dialog input[type=checkbox]").first).to_be_checked()  # "Sanitize HTML output"
        with page.expect_download() as download:
            page.locator(".jp-Dialog .jp-mod-accept").click()
        path = self.saved.with_suffix(".html")
        download.value.save_as(path)
        exported = page.context.new_page()
        exported.goto(path.as_uri())
        drawn = exported.locator(".jp-OutputArea img")
        expect(drawn).to_have_count(pictures)
        self.assertEqual(drawn.evaluate_all("all => all.filter(img => !img.naturalWidth).length"), 0)
        self.assertNotIn("base64", exported.locator("body").inner_text())
        exported.close()

    def check_markup(self):
        output = self.notebook.run('lab.HTML("<table><tr><td><b>677</b> wins</td></tr></table>")')
        expect(output.locator("td b")).to_have_text("677")
        output = self.notebook.run('lab.Show(lab.Markdown("a|b\\n-|-\\n**1**|$x^2$")); lab.Markdown("# Title")')
        expect(output.locator("td strong")).to_have_text("1")
        expect(output.locator("td mjx-container")).to_be_visible()
        expect(output.locator("h1")).to_contain_text("Title")
        self.notebook.screenshot("4-markup")

    def check_library_call(self):
        # The call prints from inside, and then waits on a pipe that nobody writes to.
        os.mkfifo(self.saved.with_name("fifo"))
        pipe = os.open(self.saved.with_name("fifo"), os.O_RDWR)
        self.addCleanup(os.close, pipe)
        os.write(pipe, b"begun")
        output = self.notebook.run('io.ReadFull(io.TeeReader(lab.Must(os.Open("fifo")), os.Stdout), make([]byte, 9))')
        expect(output).to_contain_text("begun")
        self.notebook.menu("Kernel", "Interrupt Kernel")
        expect(output).to_contain_text("still running: io.ReadFull")
        self.notebook.menu("Kernel", "Interrupt Kernel")
        expect(output).to_contain_text("restored the session")
        expect(self.notebook.run("precious + 2")).to_contain_text("43")
        self.notebook.screenshot("4-library-call")

    def type_line(self, output, line):
        output.locator("input").last.fill(line)
        self.notebook.page.keyboard.press("Enter")

    def check_input(self):
        output = self.notebook.run("var d int; fmt.Scan(&d); d")
        self.type_line(output, "twelve")
        expect(output).to_contain_text("unread input is dropped")

        output = self.notebook.run("len(lab.Must(io.ReadAll(os.Stdin))) * 100")
        self.type_line(output, "ab")
        expect(output).to_contain_text("^D ends the input")
        self.type_line(output, "^D")
        expect(output).to_contain_text("300")
        self.notebook.screenshot("4-input")

    def check_flood(self):
        notebook = self.notebook
        notebook.menu("Edit", "Clear Outputs of All Cells")
        output = notebook.run("for i := range 20000 { fmt.Println(i) }")
        expect(output).to_contain_text("19999")
        self.assertEqual(output.inner_text().split(), [str(i) for i in range(20000)])

        notebook.menu("Edit", "Clear Outputs of All Cells")
        # The pause keeps the cell within the limit on output, so that only Stop ends it.
        output = notebook.run('for i := 0; ; i++ { fmt.Println("hi"); if i > 500_000 { time.Sleep(time.Millisecond) } }')
        expect(output).to_contain_text("lines are left out")
        notebook.menu("Kernel", "Interrupt Kernel")
        expect(output).to_contain_text("interrupted")
        notebook.await_kernel()
        notebook.screenshot("6-flood")
        notebook.page.keyboard.press("Control+s")
        wait_until(lambda: "lines are left out" in self.saved.read_text(), "the notebook is saved")
        self.assertLess(self.saved.stat().st_size, 500_000)
