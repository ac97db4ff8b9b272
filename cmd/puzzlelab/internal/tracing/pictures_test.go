package tracing

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"puzzlelab/puzzles/scene/render"
)

var update = flag.Bool("update", false, "write the saved pictures")

func compareSaved(t *testing.T, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("if this is meant, run go generate in this package: %v\n%.4000s", err, diff.Diff(path, want, "now", got))
	}
}

func TestPicturesAreAsSaved(t *testing.T) {
	var got bytes.Buffer
	for _, ex := range examples {
		r := recordExample(t, ex.name)
		fmt.Fprintf(&got, "== %s\n%s\n%s\n", ex.name, r.encode(t, render.FormatText, ex.step), r.encode(t, render.FormatText, 0))
	}
	compareSaved(t, filepath.Join("testdata", "pictures.txt"), got.Bytes())
}

func TestPictureOfTheREADMEIsAsSaved(t *testing.T) {
	compareSaved(t, filepath.FromSlash("../../../../docs/images/trace.svg"), recordExample(t, "knapsack").encode(t, render.FormatSVG, 96))
}

func TestAStepLooksTheSameFromEitherSide(t *testing.T) {
	for _, ex := range examples {
		r, forwards := recordExample(t, ex.name), []string{""}
		last := min(r.Len(), 60)
		for n := 1; n <= last; n++ {
			forwards = append(forwards, string(r.encode(t, render.FormatText, n)))
		}
		r.Step(r.Len())
		for n := last; n >= 1; n-- {
			if got := string(r.encode(t, render.FormatText, n)); got != forwards[n] {
				t.Fatalf("%s, step %d, going back:\n%s\ngoing forwards:\n%s", ex.name, n, got, forwards[n])
			}
		}
	}
}
