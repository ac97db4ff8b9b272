package lab

import "puzzlelab/stdlib/display"

// Show displays each value as the prompt would: boards, results, tables, plots
// and images are drawn, and anything else is written out.
func Show(values ...any) {
	sink := display.CurrentSink()
	for _, v := range values {
		// Like fmt.Println in a script, Show has nobody to tell of a closed output.
		_ = sink.Send(display.Event{Bundle: display.Render(v, sink.Options())})
	}
}
