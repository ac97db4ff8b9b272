package display

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"reflect"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/internal/peek"
)

// Render returns v as the prompt shows it. It calls v's methods on the
// caller's goroutine and lets their panics through.
func Render(v any, o Options) Bundle { return RenderContext(context.Background(), v, o) }

// RenderContext is like Render, but stops reading a trace when ctx ends.
func RenderContext(ctx context.Context, v any, o Options) Bundle {
	if !isNil(v) {
		switch v := v.(type) {
		case scene.Drawer:
			return picture(v.Draw(), o)
		case Markup:
			return markup(v, o)
		case scene.Step:
			return picture(stepPicture(v), o)
		case scene.Trace:
			return story(ctx, v, o)
		}
		if img, ok := AsImage(v); ok {
			return bitmap(img, o)
		}
	}
	return Bundle{Text: describe(v, wholeValue()).layout(cmp.Or(o.Width, 80), o.Color)}
}

// Brief returns v on one line of at most width characters, for a list of variables.
func Brief(v any, width int) string {
	return describe(v, briefValue()).brief(width)
}

// Inert returns s with every character that could steer a terminal written as
// a Go escape, such as \x1b. Newlines and tabs stay.
func Inert(s string) string { return render.Inert(s) }

// isNil reports whether calling a method of v would most likely panic.
func isNil(v any) bool {
	switch r := reflect.ValueOf(v); r.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Pointer, reflect.Func:
		return r.IsNil()
	}
	return false
}

// AsImage returns v if it is an image with something to see. A rectangle and a
// uniform colour are images only so that they can serve as masks.
func AsImage(v any) (image.Image, bool) {
	switch img := v.(type) {
	case image.Rectangle, *image.Rectangle, *image.Uniform:
	case image.Image:
		return img, !isNil(v) && !img.Bounds().Empty()
	}
	return nil, false
}

func (o Options) screen() render.Screen { return render.Screen{Width: o.Width, Color: o.Color} }

func picture(p scene.Picture, o Options) Bundle {
	b := Bundle{Text: render.Text(p, o.screen())}
	if o.Rich {
		b.PNG = render.PNG(p, 1)
	}
	return b
}

func bitmap(img image.Image, o Options) Bundle {
	p := (&scene.Bitmap{Image: img}).Draw()
	p.Caption = imageName(img)
	b := Bundle{Text: render.Text(p, o.screen())}
	if o.Rich {
		b.PNG = render.Image(img)
	}
	return b
}

func imageName(img image.Image) string {
	return fmt.Sprintf("%s, %d x %d pixels", peek.TypeName(reflect.TypeOf(img)), img.Bounds().Dx(), img.Bounds().Dy())
}

// story lists the steps of a trace and draws where they lead.
func story(ctx context.Context, trace scene.Trace, o Options) Bundle {
	film, err := render.Record(ctx, drawable(trace), 30)
	if err != nil {
		return Bundle{Text: Inert(err.Error())}
	}
	last := film.Last()
	last.Caption = ""
	b := picture(last, o)
	if o.Rich {
		b.Steps = stepList(film, false)
	} else {
		b.Text = strings.TrimSpace(strings.Join(captions(film), "\n") + "\n\n" + b.Text)
	}
	return b
}

// captions returns a line for each step of a film, and its note.
func captions(film render.Film) []string {
	var lines []string
	for i := range film.Len() {
		if caption := film.Caption(i); caption != "" {
			lines = append(lines, cutText(caption, 500, 3))
		}
	}
	if note := film.Note(); note != "" {
		lines = append(lines, note)
	}
	return lines
}
