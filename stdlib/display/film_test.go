package display_test

import (
	"bytes"
	"strings"
	"testing"

	"puzzlelab/stdlib/display"
)

// A remote is a sink in another process.
type remote struct {
	options display.Options
	events  []display.Event
}

func (r *remote) Options() display.Options { return r.options }

func (r *remote) Send(e display.Event) error {
	r.events = append(r.events, e)
	return nil
}

func played(t *testing.T, n int, o display.Options) display.Bundle {
	t.Helper()
	sink := &remote{options: o}
	trace, _ := display.AsTrace(steps(n))
	if err := display.Play(t.Context(), sink, trace); err != nil || len(sink.events) != 1 {
		t.Fatalf("%d events, error %v", len(sink.events), err)
	}
	return sink.events[0].Bundle
}

// The browser tests see it move.
func TestPlayInANotebookIsAnAnimatedPNG(t *testing.T) {
	b := played(t, 3, display.Options{Rich: true})
	if frames := bytes.Count(b.PNG, []byte("fcTL")); frames != 3 || !strings.Contains(b.Steps.Text, "Step 2 of 3") {
		t.Errorf("%d frames, with the steps %q", frames, b.Steps.Text)
	}
	still := checkUntrusted(t, b)
	if _, _, _, alpha := still.At(still.Bounds().Dx()-1, still.Bounds().Dy()-1).RGBA(); alpha == 0 {
		t.Error("the still picture is not whole")
	}
}

func TestPlayThroughAnotherProcess(t *testing.T) {
	if frames := played(t, 500, display.Options{Width: 80, Height: 24}).Frames; len(frames) != 500 {
		t.Errorf("a terminal gets %d of 500 steps", len(frames))
	}
	var out strings.Builder
	if err := display.NewTerminal(nil, &out).Send(display.Event{Bundle: played(t, 500, display.Options{})}); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); strings.Count(text, "Go.") != 60 || !strings.HasSuffix(text, "[500]\nStep 500 of 500. <b>Go.\nShowing 60 of the steps, evenly spaced.\n") {
		t.Errorf("a pipe gets:\n%s", text)
	}
}
