package layout

import (
	"fmt"
	"testing"

	"puzzlelab/puzzles/scene"
)

func TestTheLastMomentOfATimelineFitsAPhone(t *testing.T) {
	timeline := &scene.Timeline{Unit: "stage", Now: 1234567, End: 1234567, Lanes: []scene.Lane{{Label: "player 1"}}}
	page := NewNarrow(timeline.Draw())
	c := page.Canvas(page.Width())
	boxes := 0
	for _, element := range c.Elements() {
		var x, y, width float64
		if _, err := fmt.Sscanf(element, `<rect x="%f" y="%f" width="%f"`, &x, &y, &width); err != nil {
			continue
		}
		boxes++
		if x+width > c.Width {
			t.Errorf("%s passes the width of %g", element, c.Width)
		}
	}
	if boxes == 0 {
		t.Error("no box was found")
	}
}
