"""The example notebooks, and what convert and run write, as Jupyter's tools see them."""

import json
import pathlib
import re
import subprocess
import tempfile
import unittest

import nbclient
import nbconvert
import nbformat

from lab import NOTEBOOKS, PATIENCE, REPO


def read_valid(path):
    """Unlike nbformat.read, this repairs nothing before it validates."""
    text = path.read_text()
    raw = json.loads(text)
    errors = list(nbformat.validator.iter_validate(raw))
    ids = [cell["id"] for cell in raw["cells"]]
    if errors or len(set(ids)) != len(ids):
        raise AssertionError(f"{path}: {errors or 'ids repeat'}")
    return nbformat.reads(text, as_version=4)


def outline(notebook):
    """Returns the kinds of output that each cell has, with their media types."""
    return [
        sorted({(o.output_type, *sorted(o.get("data", ()))) for o in cell.outputs})
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


class Notebooks(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_every_example_runs_to_the_outputs_it_holds(self):
        lessons = sorted(p.stem for p in (REPO / "scripts" / "lessons").glob("*.md") if p.stem != "README")
        self.assertIn("tour", lessons)
        for name in lessons:
            with self.subTest(name):
                notebook = read_valid(NOTEBOOKS / f"{name}.ipynb")
                saved = outline(notebook)
                self.assertIn("image/png", json.dumps(notebook))
                nbclient.execute(notebook, cwd=self.folder, timeout=PATIENCE)
                nbformat.validate(notebook)
                self.assertEqual(outline(notebook), saved)

    def test_exports_keep_every_picture(self):
        for path in NOTEBOOKS.glob("*.ipynb"):
            with self.subTest(path.stem):
                notebook = read_valid(path)
                outputs = [o for cell in notebook.cells for o in cell.get("outputs", ())]
                pictures = [o.data["image/png"] for o in outputs if "image/png" in o.get("data", ())]
                self.assertGreaterEqual(len(pictures), 3 if path.stem == "bugs" else 4)

                # As File > Save and Export Notebook As > HTML does by default.
                page, _ = nbconvert.HTMLExporter(sanitize_html=True).from_notebook_node(notebook)
                self.assertEqual(re.findall(r'<img [^>]*src="data:image/png;base64,([^"]+)"', page), pictures)
                self.assertEqual(re.findall("&lt;(?:img|pre|svg)", page), [])

                # The PDF export starts from this. Prose would need pandoc.
                notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
                latex, _ = nbconvert.LatexExporter().from_notebook_node(notebook)
                self.assertEqual(len(re.findall(r"\\adjustimage.*\.png", latex)), len(pictures))

    def test_run_writes_what_nbclient_would(self):
        source, converted, executed = (self.folder / name for name in ("cells.go", "converted.ipynb", "executed.ipynb"))
        cells = [
            "[markdown]\n// Prose",
            "[raw]\n// Raw",
            '\nfmt.Println("cleared"); lab.Clear(); fmt.Println("a"); fmt.Fprintln(os.Stderr, "b"); 1',
            '\nvar d lab.Display; d.Show(1)',
            '\nd.Show(2)',
            '\nd.Show(2)',
            '\nlab.Grid([]string{"ab"})',
            "",
        ]
        source.write_text("".join(f"// %% {cell}\n" for cell in cells))
        subprocess.run(["puzzlelab", "convert", source, converted], check=True)
        subprocess.run(["puzzlelab", "run", "-o", executed, source], check=True, capture_output=True, stdin=subprocess.DEVNULL)
        theirs = nbclient.execute(read_valid(converted), timeout=PATIENCE)
        ours = read_valid(executed)
        self.assertEqual([c.get("outputs") for c in ours.cells], [c.get("outputs") for c in theirs.cells])

    def test_a_failed_run_is_valid_and_rewriting_changes_no_byte(self):
        source, failed, saved = (self.folder / name for name in ("cells.go", "failed.ipynb", "saved.ipynb"))
        source.write_text('panic("<é>")\n// %%\n1')
        self.assertEqual(subprocess.run(["puzzlelab", "run", "-o", failed, source], capture_output=True).returncode, 1)
        nbformat.write(read_valid(failed), saved)
        self.assertEqual(failed.read_text(), saved.read_text())
        subprocess.run(["puzzlelab", "convert", saved, failed], check=True)
        self.assertEqual(failed.read_text(), saved.read_text())
