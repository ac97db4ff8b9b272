"""The configuration of docs/classroom.md, on a real JupyterHub.

A test cannot make Unix accounts, so two students are let in by a shared password
and get a home each under the test's own account. To try the real logins as well,
run it as root with PUZZLELAB_STUDENTS="name:password name:password".
"""

import os
import pathlib
import secrets
import tempfile
import unittest

from playwright.sync_api import expect

from lab import REPO, Notebook, chromium, free_port, server


class Hub(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        port, api_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{port}"
        config = (REPO / "docs" / "jupyterhub_config.py").read_text() + f"""
c.JupyterHub.bind_url = "{self.url}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{api_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.Spawner.env_keep = ["PATH", "JUPYTER_PATH"]
c.Spawner.args += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
"""
        self.students = [s.split(":", 1) for s in os.environ.get("PUZZLELAB_STUDENTS", "").split()]
        self.real_accounts = bool(self.students)
        if not self.real_accounts:
            password = secrets.token_hex()
            self.students = [("student1", password), ("student2", password)]
            config += f"""
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args += {["--allow-root"] * (os.geteuid() == 0)}
"""
        pathlib.Path(folder, "jupyterhub_config.py").write_text(config)
        self.enterContext(server(["jupyterhub"], api_port, folder))
        self.browser = self.enterContext(chromium())

    def log_in(self, name, password):
        notebook = Notebook(self.browser)
        page = notebook.page
        # The proxy answers before the hub has told it where to send requests.
        while not page.goto(self.url + "/hub/login").ok:
            page.wait_for_timeout(200)
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
        return notebook

    def test_two_students_work_apart(self):
        expect(self.log_in(self.students[0][0], "wrong").page.get_by_text("Invalid username or password")).to_be_visible()
        first, second = (self.log_in(*student) for student in self.students)
        for notebook in first, second:
            notebook.await_kernel()
            expect(notebook.page.locator(".jp-Notebook h1").first).to_be_visible()

        output = first.run('mine := 42; os.WriteFile("mine.txt", nil, 0o600); fmt.Println(lab.Must(filepath.Abs("mine.txt")))')
        expect(output).to_contain_text(self.students[0][0])
        path = output.inner_text().strip()
        expect(second.run("mine")).to_contain_text("undefined: mine")
        expect(second.run('os.ReadFile("mine.txt")')).to_contain_text("no such file")
        if self.real_accounts:
            expect(second.run(f'os.ReadFile("{path}")')).to_contain_text("permission denied")

        # The limit is the one that the kernel was installed with.
        expect(first.run("len(make([]byte, 1<<30))")).to_contain_text("512")
        expect(first.run("mine + 1")).to_contain_text("43")
        first.screenshot("6-hub")
