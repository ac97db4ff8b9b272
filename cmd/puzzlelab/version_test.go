package main

import (
	"runtime/debug"
	"testing"
)

func TestCommitNote(t *testing.T) {
	settings := []debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123456789abcdef0123"},
		{Key: "vcs.time", Value: "2026-03-01T10:00:00Z"},
		{Key: "vcs.modified", Value: "true"},
	}
	for n, want := range map[int]string{
		0: "",
		2: " (commit 0123456789ab of 2026-03-01)",
		3: " (commit 0123456789ab of 2026-03-01, with changes)",
	} {
		if got := commitNote(settings[:n]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
