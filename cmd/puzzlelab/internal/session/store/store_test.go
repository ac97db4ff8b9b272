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

func list(t *testing.T, dir string) (contents []string) {
	t.Helper()
	files, err := List(dir, func(File, []string) bool { return true })
	must(t, err)
	for _, f := range files {
		entries, err := Read[string](f)
		must(t, err)
		contents = append(contents, strings.Join(entries, " "))
	}
	return contents
}

func TestOldJournalsAreRemovedUnlessInUse(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	running, typed := Journal[string]{Dir: dir, Kind: Piped}, Journal[string]{Dir: dir, Kind: Typed}
	must(t, errors.Join(running.Add("running"), typed.Add("typed"), typed.Close(Typed)))
	for i := range 3 * (journalsKept + 5) {
		j := Journal[string]{Dir: dir, Kind: Piped}
		must(t, errors.Join(j.Add("other"), j.Close([]Kind{Piped, Finished, Empty}[i%3])))
	}
	left := list(t, dir)
	must(t, running.Close(Piped))
	if len(left) > 3*(journalsKept+1)+2 || !slices.Contains(left, "running") || !slices.Contains(left, "typed") {
		t.Errorf("the journals left are %q", left)
	}
	wantPrivate(t, dir)
}

func TestIdleSessionsThatWereKilledPushOutNoWork(t *testing.T) {
	dir := t.TempDir()
	for _, entry := range append([]string{"work"}, slices.Repeat([]string{"idle"}, 2*journalsKept)...) {
		j := Journal[string]{Dir: dir, Kind: Typed, IsIdle: func(entries []string) bool { return entries[0] == "idle" }}
		must(t, errors.Join(j.Add(entry), j.Close(Typed)))
	}
	if left := list(t, dir); !slices.Contains(left, "work") || len(left) > journalsKept+2 {
		t.Errorf("the journals left are %q", left)
	}
}

func TestResumingOftenPushesOutNoOtherSession(t *testing.T) {
	dir := t.TempDir()
	for _, entry := range []string{"other", "resumed"} {
		j := Journal[string]{Dir: dir, Kind: Typed}
		must(t, errors.Join(j.Add(entry), j.Close(Typed)))
	}
	for range 2 * journalsKept {
		all, err := files(dir)
		must(t, err)
		j := Journal[string]{Dir: dir, Kind: Typed}
		must(t, errors.Join(j.Continue(all[0], []string{"resumed"}), j.Close(Typed)))
	}
	if got := list(t, dir); !slices.Equal(got, []string{"resumed", "other"}) {
		t.Errorf("the journals listed are %q", got)
	}
}

func TestAJournalIsListedUnlessACopyHasAllOfIt(t *testing.T) {
	dir := t.TempDir()
	first, second := Journal[string]{Dir: dir, Kind: Typed}, Journal[string]{Dir: dir, Kind: Typed}
	must(t, first.Add("a", "b"))
	all, err := files(dir)
	must(t, errors.Join(err, second.Continue(all[0], []string{"a", "b"}), second.Add("c"), second.Close(Typed)))
	want := func(contents ...string) {
		t.Helper()
		if got := slices.Sorted(slices.Values(list(t, dir))); !slices.Equal(got, contents) {
			t.Errorf("the journals listed are %q, want %q", got, contents)
		}
	}
	want("a b c")

	// As a full disk or a kill would leave the copy.
	whole, err := os.ReadFile(second.file.Name())
	must(t, errors.Join(err, os.WriteFile(second.file.Name(), whole[:len(whole)-len("b\"\n\"c\"\n")], 0o600)))
	want("a b")

	must(t, errors.Join(os.WriteFile(second.file.Name(), whole, 0o600), first.Add("d"), first.Close(Typed)))
	want("a b c", "a b d")
}
