package display

import (
	"context"
	"iter"
	"reflect"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

// How many steps of a trace are shown.
const (
	maxPlayed  = 1000 // by a script, to step through
	maxPrinted = 60   // one under another, or in a notebook
	maxSent    = 4 << 20
)

// AsTrace returns the steps of a scene.Tracer or of a sequence of steps, or a
// step for each element of a slice. Every state in it can be drawn.
func AsTrace(v any) (scene.Trace, bool) {
	if isNil(v) {
		return nil, false
	}
	switch v := v.(type) {
	case scene.Tracer:
		return drawable(v.Trace()), true
	case iter.Seq[scene.Step]:
		return drawable(scene.Trace(v)), true
	case func(func(scene.Step) bool):
		return drawable(v), true
	case scene.Drawer:
		return nil, false
	}
	list := reflect.ValueOf(v)
	if list.Kind() != reflect.Slice && list.Kind() != reflect.Array {
		return nil, false
	}
	return drawable(func(yield func(scene.Step) bool) {
		for i := range list.Len() {
			element := list.Index(i).Interface()
			step, ok := element.(scene.Step)
			if !ok {
				step = scene.Step{Number: i + 1, State: element}
			}
			if !yield(step) {
				return
			}
		}
	}), true
}

func drawable(trace scene.Trace) scene.Trace {
	if trace == nil {
		return nil
	}
	return func(yield func(scene.Step) bool) {
		for step := range trace {
			if step.State != nil {
				step.State = AsDrawer(step.State)
			}
			if !yield(step) {
				return
			}
		}
	}
}

// AsDrawer returns v if it can draw itself, and otherwise something that draws
// it as an image or as text.
func AsDrawer(v any) scene.Drawer {
	if d, ok := v.(scene.Drawer); ok && !isNil(v) {
		return d
	}
	return anyValue{v}
}

type anyValue struct{ v any }

func (a anyValue) Draw() scene.Picture {
	if img, ok := AsImage(a.v); ok {
		return (&scene.Bitmap{Image: img}).Draw()
	}
	if step, ok := a.v.(scene.Step); ok {
		return stepPicture(step)
	}
	text, ok := a.v.(string)
	if !ok {
		text = describe(a.v, wholeValue()).layout(80, false)
	}
	return (&scene.Text{Lines: strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")}).Draw()
}

func stepPicture(step scene.Step) scene.Picture {
	var p scene.Picture
	if step.State != nil {
		p = AsDrawer(step.State).Draw()
	}
	if step.Sentence != "" {
		p.Caption = step.Sentence
	}
	return p
}

// Play shows a trace as an animation: one to step through in a terminal, and an
// animated PNG in a notebook.
func Play(ctx context.Context, sink Sink, trace scene.Trace) error {
	film, err := render.Record(ctx, trace, maxPlayed)
	if err != nil {
		return err
	}
	if t, ok := sink.(*Terminal); ok {
		return t.Play(ctx, film)
	}
	o := sink.Options()
	b := Bundle{Text: render.Text(film.Last(), o.screen())}
	if o.Rich {
		film = film.Thin(maxPrinted)
		gif, err := film.GIF(ctx, 1)
		if err != nil {
			return err
		}
		b.PNG, err = animatedPNG(gif)
		if err != nil {
			return err
		}
		b.Steps = stepList(film, true)
		return sink.Send(Event{Bundle: b})
	}
	if o.Height == 0 {
		film = film.Thin(maxPrinted)
	}
	film = film.Thin(maxSent / (len(b.Text) + 1))
	for i := range film.Len() {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		b.Frames = append(b.Frames, frame(film, i, o))
	}
	return sink.Send(Event{Bundle: b})
}

// frame draws a step so as to leave a line of the screen for the keys.
func frame(film render.Film, i int, o Options) string {
	screen := o.screen()
	screen.Height = max(o.Height-1, 0)
	return render.Text(film.Frame(i), screen)
}
