package puzzles_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// The guide's files are laid over the module, which stays as it is.
func TestGuideToAddingAPuzzleCompiles(t *testing.T) {
	page, err := os.ReadFile("../docs/adding-a-puzzle.md")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	files := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```go (\\S+)\r?\n(.*?)```").FindAllSubmatch(page, -1) {
		files[string(block[1])] = write(filepath.Base(string(block[1])), block[2])
	}
	overlay, err := json.Marshal(map[string]any{"Replace": files})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	build := exec.CommandContext(ctx, "go", "build", "-overlay", write("overlay.json", overlay), "-o", os.DevNull, "scripts/climb/replay.go")
	build.Dir = ".."
	if out, err := build.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
