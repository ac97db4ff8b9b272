package lab

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/recording"
)

// Show displays each value as the prompt would: boards, results, tables, plots
// and images are drawn, and anything else is written out. A string is shown
// without quotes. A nil after other values is left out, so that
//
//	lab.Show(connect4.Solve(b))
//
// shows the error only if there is one.
func Show(values ...any) {
	if n := len(values); n > 1 && values[n-1] == nil {
		values = values[:n-1]
	}
	for _, v := range values {
		send(display.Show, "", v)
	}
}

// words is a string that is shown as it is.
type words string

func (w words) String() string { return string(w) }

func send(op display.Op, id string, v any) {
	if s, ok := v.(string); ok {
		v = words(s)
	}
	sink := display.CurrentSink()
	// Like fmt.Println in a script, Show has nobody to tell of a closed output.
	_ = sink.Send(display.Event{Op: op, ID: id, Bundle: display.Render(v, sink.Options())})
}

// A Display is a place in the output whose content can be replaced, to watch
// something change as it is computed:
//
//	var d lab.Display
//	for _, board := range boards {
//		d.Show(board)
//		time.Sleep(time.Second)
//	}
//
// In a terminal it redraws the lines above the cursor, so print nothing else
// between two calls. A pipe gets every version.
type Display struct {
	mu sync.Mutex
	id string
}

// Show displays v in place of what d showed before.
func (d *Display) Show(v any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	op := display.Update
	if d.id == "" {
		op, d.id = display.Show, rand.Text()
	}
	send(op, d.id, v)
}

// Clear wipes the output of a notebook's cell, or the terminal's screen.
func Clear() {
	_ = display.CurrentSink().Send(display.Event{Op: display.Clear}) // as in send
}

// Play shows v step by step. It takes a solution or a result, a scene.Trace,
// or a slice whose elements are the frames; any other value is just shown.
//
// In a terminal the arrow keys step back and forth, p plays and q leaves. A
// notebook gets an animation, and a pipe gets the steps one under another. Of
// a long trace, only evenly spaced steps are shown.
func Play(v any) error { return PlayContext(context.Background(), v) }

// PlayContext is like Play, but stops when ctx ends.
func PlayContext(ctx context.Context, v any) error {
	trace, ok := display.AsTrace(v)
	if !ok {
		Show(v)
		return nil
	}
	return display.Play(ctx, display.CurrentSink(), trace)
}

// Save writes a picture of v to a file, in the format that its name ends in:
// .svg, .png or .txt for one picture, and .gif or .html for all the steps of
// whatever Play takes. After an error, a file that was there is unchanged.
//
//	err := lab.Save("win.gif", solution)
func Save(path string, v any) error { return SaveContext(context.Background(), path, v) }

// SaveContext is like Save, but stops when ctx ends.
func SaveContext(ctx context.Context, path string, v any) error {
	format, err := render.FormatOf(path)
	if err != nil {
		return err
	}
	file, err := encode(ctx, v, format, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if err != nil {
		return fmt.Errorf("%s: %w", display.Inert(path), err)
	}
	return atomicfile.WriteFile(path, file)
}

func encode(ctx context.Context, v any, format render.Format, title string) ([]byte, error) {
	if img, ok := display.AsImage(v); ok && format == render.FormatPNG {
		var file bytes.Buffer
		err := png.Encode(&file, img)
		return file.Bytes(), err
	}
	if r := reflect.ValueOf(v); !r.IsValid() || r.Kind() == reflect.Pointer && r.IsNil() {
		return nil, errors.New("there is nothing to draw: the value is nil")
	}
	if run, ok := v.(*recording.Recording); ok {
		return run.Encode(ctx, format, title, 0)
	}
	film := render.Still(display.AsDrawer(v))
	if trace, ok := display.AsTrace(v); ok && (format == render.FormatGIF || format == render.FormatHTML || !standsAlone(v)) {
		recorded, err := render.Record(ctx, trace, render.MaxFrames)
		if err != nil {
			return nil, err
		}
		film = recorded
	}
	return film.Encode(ctx, format, title)
}

// standsAlone reports whether a value that has steps is better drawn whole
// than by its last step: a result is, and so is a slice of plain values.
func standsAlone(v any) bool {
	if _, ok := v.(scene.Drawer); ok {
		return true
	}
	list := reflect.ValueOf(v)
	if !isList(list) || list.Len() == 0 {
		return isList(list)
	}
	switch list.Index(list.Len() - 1).Interface().(type) {
	case scene.Drawer, scene.Step, image.Image:
		return false
	}
	return true
}
