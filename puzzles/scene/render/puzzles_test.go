package render_test

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlelab/examples"
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/fit"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/puzzles/task"
)

var update = flag.Bool("update", false, "redraw the pictures in docs/images")

func record(t testing.TB, preset task.Preset, input string) render.Film {
	t.Helper()
	_, trace, err := preset.Explain(t.Context(), "input", strings.NewReader(input))
	if err != nil {
		t.Fatal(err)
	}
	return must(render.Record(t.Context(), trace, render.MaxFrames))
}

// checkLegend makes sure that no two marks differ in hue alone.
func checkLegend(t *testing.T, keys []scene.Key) {
	t.Helper()
	for i, a := range keys {
		for _, b := range keys[:i] {
			light := fit.Brightness(a.Mark.Color) - fit.Brightness(b.Mark.Color)
			if a.Mark.Shape == b.Mark.Shape && (a.Mark.Label == "") == (b.Mark.Label == "") && max(light, -light) < 60 {
				t.Errorf("%q and %q look alike without colour", a.Meaning, b.Meaning)
			}
		}
	}
}

// checkLegendColors makes sure that the panels have every colour of the legend.
func checkLegendColors(t *testing.T, name string, p scene.Picture) {
	t.Helper()
	panels := string(render.SVG(scene.Picture{Panels: p.Panels}))
	for _, k := range p.Legend {
		for _, c := range []scene.Color{k.Mark.Color, k.Mark.Fill} {
			if r, g, b := c.RGB(); c != 0 && !strings.Contains(panels, fmt.Sprintf("#%02x%02x%02x", r, g, b)) {
				t.Errorf("%s: the picture lacks the colour of %q", name, k.Meaning)
			}
		}
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("takes several seconds")
	}
}

func TestEveryExampleFitsASmallTerminal(t *testing.T) {
	for _, puzzle := range puzzles.All() {
		for _, path := range must(fs.Glob(examples.FS(), puzzle.Name+"/*.in")) {
			for _, preset := range puzzle.Presets {
				film := record(t, preset, string(must(fs.ReadFile(examples.FS(), path)))).Thin(4)
				for i := range film.Len() {
					p := film.Frame(i)
					checkLegend(t, p.Legend)
					checkLegendColors(t, path, p)
					readSVG(t, render.SVG(p))
					text := render.Text(p, render.Screen{Width: 80, Height: 23})
					lines := strings.Split(text, "\n")
					for _, line := range lines {
						if len(line) > 80 || len(lines) > 23 || strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
							t.Fatalf("%s under %s is not ASCII within 80 x 23:\n%s", path, preset.Name, text)
						}
					}
				}
			}
		}
	}
}

func TestLargestInputsStayUnderTenMegabytes(t *testing.T) {
	skipIfShort(t)
	for _, puzzle := range puzzles.All() {
		film := record(t, puzzle.Presets[0], puzzle.Jury.Input(1, puzzle.Jury.Sizes.Max))
		for _, format := range []render.Format{render.FormatSVG, render.FormatPNG, render.FormatGIF, render.FormatHTML} {
			if size := len(must(film.Encode(t.Context(), format, ""))); size < 1000 || size >= 10e6 {
				t.Errorf("%s%s has %d bytes", puzzle.Name, format, size)
			}
		}
	}
}

func TestImagesInTheDocsAreCurrent(t *testing.T) {
	for name, example := range map[string]string{"connect4": "sample-2.in", "rama": "sample-1.in", "joc10": "sample-1.in"} {
		film := record(t, must(puzzles.Find(name)).Presets[0], string(must(fs.ReadFile(examples.FS(), name+"/"+example))))
		file, path := render.PNG(film.Last(), 1.5), filepath.Join("../../../docs/images", name+".png")
		if *update {
			if err := os.WriteFile(path, file, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		// Processors round the edges of shapes differently, so bytes cannot be compared.
		saved := must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
		if n := differing(saved, must(png.Decode(bytes.NewReader(file)))); n > 20 {
			t.Errorf("%s is out of date in %d pixels; run go test ./puzzles/scene/render -update", path, n)
		}
	}
}
