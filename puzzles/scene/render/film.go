package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/layout"
)

// maxSteps is where Record gives up on a trace that may never end.
const maxSteps = 5_000_000

// A Film is the steps of a trace that are to be shown: all of them, or an even
// sample that includes the first and the last. It has at least one.
type Film struct {
	steps []scene.Step
	total int  // how many the trace has
	cut   bool // it has more than that
}

// Record reads a trace once and keeps at most limit steps, but no fewer than
// two if it has them.
func Record(ctx context.Context, trace scene.Trace, limit int) (Film, error) {
	var f Film
	if trace == nil {
		return f, errors.New("the trace is nil")
	}
	var last scene.Step
	stride := 1
	for last = range trace {
		if err := context.Cause(ctx); err != nil {
			return Film{}, err
		}
		if f.total%stride == 0 {
			f.steps = append(f.steps, last)
		}
		// The length is not known ahead, so every other step goes when room runs out.
		if len(f.steps) > 2*max(limit, 2) {
			for i := 0; i < len(f.steps); i += 2 {
				f.steps[i/2] = f.steps[i]
			}
			f.steps, stride = f.steps[:(len(f.steps)+1)/2], 2*stride
		}
		f.total++
		if f.total > maxSteps {
			f.cut = true
			break
		}
	}
	if f.total == 0 {
		return f, errors.New("the trace has no steps")
	}
	if (f.total-1)%stride != 0 {
		f.steps = append(f.steps, last)
	}
	return f.Thin(limit), nil
}

// Still returns a film of one picture.
func Still(d scene.Drawer) Film { return Film{steps: []scene.Step{{State: d}}, total: 1} }

// Thin returns the film with at most limit steps, but no fewer than two.
func (f Film) Thin(limit int) Film {
	limit = max(limit, 2)
	if len(f.steps) > limit {
		var kept []scene.Step
		for _, i := range evenlySpaced(len(f.steps), limit) {
			kept = append(kept, f.steps[i])
		}
		f.steps = kept
	}
	return f
}

// evenlySpaced returns n indexes below total, with the first and the last among them.
func evenlySpaced(total, n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i * (total - 1) / (n - 1)
	}
	return indexes
}

// Len returns the number of steps kept.
func (f Film) Len() int { return len(f.steps) }

// Caption returns the words for the ith step kept, from 0.
func (f Film) Caption(i int) string { return f.counted(i, f.steps[i].Sentence) }

func (f Film) counter(i int) string {
	return fmt.Sprintf("Step %d of %d", f.steps[i].Number, f.steps[len(f.steps)-1].Number)
}

func (f Film) counted(i int, sentence string) string {
	if f.steps[i].Number == 0 {
		return sentence
	}
	return strings.TrimSpace(f.counter(i) + ". " + sentence)
}

// Note says what the film leaves out, if anything.
func (f Film) Note() string {
	switch {
	case f.cut:
		return fmt.Sprintf("Showing %d steps, evenly spaced, of the first %d; the trace goes on.", len(f.steps), maxSteps)
	case len(f.steps) < f.total:
		return fmt.Sprintf("Showing %d of the steps, evenly spaced.", len(f.steps))
	}
	return ""
}

// Frame draws the ith step kept, from 0, with its caption.
func (f Film) Frame(i int) scene.Picture {
	p := f.picture(i)
	p.Caption, p.Note = f.counted(i, p.Caption), strings.TrimSpace(p.Note+" "+f.Note())
	return p
}

// Last draws the last step, as a picture that stands alone.
func (f Film) Last() scene.Picture {
	if f.cut {
		return f.Frame(f.Len() - 1)
	}
	return f.picture(f.Len() - 1)
}

func (f Film) picture(i int) scene.Picture {
	var p scene.Picture
	if d, ok := f.steps[i].State.(scene.Drawer); ok {
		p = d.Draw()
	}
	p.Caption = cmp.Or(f.steps[i].Sentence, p.Caption)
	return p
}

// eachCanvas visits n frames, each of which has one page in each of some layouts.
// The pages of a layout are all made one size, so that nothing jumps between them.
// It lays each out twice rather than hold them all in memory.
func eachCanvas(ctx context.Context, n int, pages func(int) []*layout.Page, visit func(int, []*canvas.Canvas) error) error {
	outlines := map[int][]*layout.Page{} // by layout
	for i := range n {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		for k, page := range pages(i) {
			outlines[k] = append(outlines[k], page.Outline())
		}
	}
	widths, heights := make([]float64, len(outlines)), make([]float64, len(outlines))
	for k := range widths {
		for _, outline := range outlines[k] {
			widths[k] = max(widths[k], outline.Width())
		}
		for _, outline := range outlines[k] {
			heights[k] = max(heights[k], outline.Canvas(widths[k]).Height)
		}
	}
	for i := range n {
		var canvases []*canvas.Canvas
		for k, page := range pages(i) {
			c := page.Canvas(widths[k])
			c.Height = heights[k]
			canvases = append(canvases, c)
		}
		if err := cmp.Or(context.Cause(ctx), visit(i, canvases)); err != nil {
			return err
		}
	}
	return nil
}

// affordable thins the film so that its layout takes a bounded time,
// judging by the first, middle and last frames.
func (f Film) affordable(limit int) Film {
	const maxShapes = 800_000
	shapes := 1
	for _, i := range []int{0, f.Len() / 2, f.Len() - 1} {
		if f.Len() > 3 {
			shapes = max(shapes, lay(f.picture(i)).Len())
		}
	}
	return f.Thin(min(limit, maxShapes/shapes))
}

// within encodes the film, with ever fewer steps until it is small enough.
func (f Film) within(size int, encode func(Film) ([]byte, error)) ([]byte, error) {
	for {
		file, err := encode(f)
		if err != nil || len(file) <= size || f.Len() <= 2 {
			return file, err
		}
		f = f.Thin(int(0.8 * float64(f.Len()) * float64(size) / float64(len(file))))
	}
}
