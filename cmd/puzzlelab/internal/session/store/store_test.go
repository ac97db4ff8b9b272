package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantPrivate(t *testing.T, dir string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*"))
	must(t, err)
	for _, path := range append(paths, dir) {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

func TestHistoryOfSeveralPrompts(t *testing.T) {
	h := History{filepath.Join(t.TempDir(), "new")}
	var want []string
	var prompts sync.WaitGroup
	for p := range 4 {
		var inputs []string
		for i := range 50 {
			inputs = append(inputs, fmt.Sprintf("func f%d_%d() {\n\t%s\n}", p, i, strings.Repeat("é", 100*i)))
		}
		want = append(want, inputs...)
		prompts.Go(func() {
			for _, input := range inputs {
				if err := h.Add(input); err != nil {
					t.Error(err)
				}
			}
		})
	}
	prompts.Wait()
	got, err := h.Read()
	must(t, err)
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("read %d inputs that differ from the %d written", len(got), len(want))
	}
	wantPrivate(t, h.Dir)
}

func TestHistoryIsCutBack(t *testing.T) {
	h := History{filepath.Join(t.TempDir(), "new")}
	for i := range 2*historyKept + 1 {
		must(t, h.Add(fmt.Sprint(i)))
	}
	got, err := h.Read()
	must(t, err)
	left, err := h.readAll()
	must(t, err)
	if !slices.Equal(got, left) || len(got) != historyKept || got[historyKept-1] != fmt.Sprint(2*historyKept) {
		t.Errorf("read %d inputs and left %d, want the last %d", len(got), len(left), historyKept)
	}
	wantPrivate(t, h.Dir)
}

func TestHistoryAfterTornWrite(t *testing.T) {
	h := History{t.TempDir()}
	must(t, os.WriteFile(h.path(), []byte(`{"format":"puzzlelab history","version":1}`+"\n\"a\"\n\"to"), 0o600))
	must(t, h.Add("b"))
	if got, err := h.Read(); err != nil || !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("Read = %q, %v", got, err)
	}
}

func TestNewerVersionIsRefused(t *testing.T) {
	h := History{t.TempDir()}
	must(t, os.WriteFile(h.path(), []byte(`{"format":"puzzlelab history","version":2}`+"\n"), 0o600))
	if _, err := h.Read(); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("Read = %v, want an error about the version", err)
	}
}

func TestLastPrefersAnEndedSession(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	reader := Journal[string]{Dir: dir}
	if _, err := reader.Last(); !errors.Is(err, ErrNoJournal) {
		t.Errorf("with no journal, Last = %v", err)
	}
	wantLast := func(want ...string) {
		t.Helper()
		if got, err := reader.Last(); err != nil || !slices.Equal(got, want) {
			t.Errorf("Last = %q, %v, want %q", got, err, want)
		}
	}
	first, second := Journal[string]{Dir: dir}, Journal[string]{Dir: dir}
	must(t, first.Add("a", "b"))
	wantLast("a", "b")
	must(t, second.Add("c"))
	must(t, first.Close())
	wantLast("a", "b")
	must(t, second.Close())
	wantLast("c")
	wantPrivate(t, dir)
}

func TestOldJournalsAreRemovedUnlessInUse(t *testing.T) {
	dir := t.TempDir()
	running := Journal[int]{Dir: dir}
	must(t, running.Add(0))
	for i := range journalsKept + 5 {
		j := Journal[int]{Dir: dir}
		must(t, errors.Join(j.Add(i), j.Close()))
	}
	paths, err := journals(dir)
	must(t, errors.Join(err, running.Close()))
	if len(paths) != journalsKept+1 || !slices.Contains(paths, running.file.Name()) {
		t.Errorf("%d journals are left, want %d and the running one", len(paths), journalsKept)
	}
}
