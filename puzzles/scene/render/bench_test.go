package render_test

import (
	"testing"

	"puzzlelab/puzzles"
	"puzzlelab/puzzles/scene/render"
)

// BenchmarkLargest draws each puzzle at its statement's limits in each format.
func BenchmarkLargest(b *testing.B) {
	for _, puzzle := range puzzles.All() {
		film := record(b, puzzle.Presets[0], puzzle.Jury.Input(1, puzzle.Jury.Sizes.Max))
		for _, format := range []render.Format{render.FormatSVG, render.FormatPNG, render.FormatGIF, render.FormatHTML} {
			b.Run(puzzle.Name+string(format), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(float64(len(must(film.Encode(b.Context(), format, ""))))/1e6, "MB")
				}
			})
		}
	}
}
