package kernel

import (
	"fmt"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"puzzlelab/cmd/puzzlelab/internal/runner"
	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/stdlib/display"
)

// Clients take about a millisecond over each message, so output waits this long
// for more that it can be joined with.
const batchInterval = 50 * time.Millisecond

// The session caps a cell's output in bytes, which leaves room for a million
// small messages. These bound the two kinds that batching cannot join.
const (
	maxDisplays = 1000 // since the cell's output was last cleared; more are dropped
	maxSwitches = 2000 // between stdout and stderr; after that each keeps only its own order
)

// An outbox publishes a session's events in order, in as few messages as will
// show the same thing.
type outbox struct {
	publish func(parent *request, kind string, content fields)

	mu                 sync.Mutex
	parent             *request // the latest cell, which also gets what goroutines print later
	count              int
	displays, switches int // so far
	waiting            []*batch
	timer              *time.Timer // running while anything is waiting
	// partial is, for each stream, the start of a character whose other bytes
	// are still to come. JSON cannot carry it alone.
	partial map[session.Kind][]byte

	floods    [2]flood    // of stdout and stderr, since the cell's output was last cleared
	tailTimer *time.Timer // running while they hold anything back
	doublings int         // of its interval
	clearing  bool        // the client will clear the cell at its next output
}

// A batch is an event, with the text of those that continued its stream.
type batch struct {
	session.Event
	text []byte
}

// start directs what follows to a new cell.
func (o *outbox) start(parent *request, count int) {
	o.flush()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.parent, o.count, o.displays, o.switches = parent, count, 0, 0
	o.floods, o.doublings = [2]flood{}, 0
}

func (o *outbox) add(e session.Event) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer == nil {
		o.timer = time.AfterFunc(batchInterval, func() { o.send(false) })
	}
	switch {
	case isStream(e.Kind):
		o.addPrinted(e)
	case e.Kind != session.Display:
		o.releaseTails()
		o.queue(e)
	case e.Display.Op == display.Update:
		o.addUpdate(e)
	case e.Display.Op == display.Clear:
		o.dropCleared()
		o.displays, o.floods = 0, [2]flood{}
		o.queue(e)
	case o.displays < maxDisplays:
		o.displays++
		o.queue(e)
	case o.displays == maxDisplays:
		o.displays++
		o.addText(session.Event{Kind: session.Stderr, Text: fmt.Sprintf("output limit: only the first %d pictures of a cell are shown\n", maxDisplays)})
	}
}

func (o *outbox) queue(e session.Event) { o.waiting = append(o.waiting, &batch{e, []byte(e.Text)}) }

// addPrinted adds what a cell has printed, as far as its floods allow.
func (o *outbox) addPrinted(e session.Event) {
	f := &o.floods[slices.Index(streams[:], e.Kind)]
	e.Text = string(f.admit([]byte(e.Text)))
	if e.Text != "" {
		o.addText(e)
	}
	if len(f.tail) > 0 && o.tailTimer == nil {
		o.tailTimer = time.AfterFunc(tailInterval<<o.doublings, func() {
			o.mu.Lock()
			o.releaseTails()
			o.mu.Unlock()
			o.send(false)
		})
	}
}

func (o *outbox) releaseTails() {
	if o.tailTimer == nil {
		return
	}
	o.tailTimer.Stop()
	o.tailTimer = nil
	longer := min(o.doublings+1, maxDoublings)
	o.doublings = 0
	for i, kind := range streams {
		notice, tail := o.floods[i].release()
		if notice != "" {
			o.doublings = longer
			o.queue(session.Event{Kind: session.Stderr, Text: notice})
		}
		if tail != "" {
			o.addText(session.Event{Kind: kind, Text: tail})
		}
	}
}

func (o *outbox) addText(e session.Event) {
	last := len(o.waiting) - 1
	if last >= 0 && isStream(o.waiting[last].Kind) && o.waiting[last].Kind != e.Kind {
		o.switches++
		if o.switches > maxSwitches {
			last--
		}
	}
	if last >= 0 && o.waiting[last].Kind == e.Kind {
		o.waiting[last].text = append(o.waiting[last].text, e.Text...)
	} else {
		o.queue(e)
	}
}

// addUpdate keeps only the last of a quick series of updates to one display.
func (o *outbox) addUpdate(e session.Event) {
	for _, b := range slices.Backward(o.waiting) {
		if b.Display.ID == e.Display.ID {
			if b.Display.Op != display.Update {
				break
			}
			b.Event = e
			return
		}
	}
	o.queue(e)
}

// dropCleared forgets the frames of a fast animation: whatever waits between an
// earlier clear and the one that is coming. Updates stay, since they may be
// for another cell.
func (o *outbox) dropCleared() {
	kept, cleared := o.waiting[:0], false
	for _, b := range o.waiting {
		cleared = cleared || b.Display.Op == display.Clear
		if !cleared || b.Display.Op == display.Update {
			kept = append(kept, b)
		}
	}
	o.waiting = kept
}

var streams = [2]session.Kind{session.Stdout, session.Stderr}

func isStream(k session.Kind) bool { return slices.Contains(streams[:], k) }

// flush publishes everything, as is due before a cell ends or waits for input.
func (o *outbox) flush() { o.send(true) }

func (o *outbox) send(all bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	if all {
		o.releaseTails()
	}
	for _, b := range o.waiting {
		if isStream(b.Kind) {
			b.Text = o.wholeCharacters(b.Kind, b.text)
		}
		o.publishEvent(b.Event)
	}
	o.waiting = nil
	if all {
		for kind, rest := range o.partial {
			o.publishEvent(session.Event{Kind: kind, Text: string(rest)})
		}
		clear(o.partial)
		if o.clearing { // no output has come to set it off
			o.clearing = false
			o.publish(o.parent, "clear_output", fields{"wait": false})
		}
	}
}

// wholeCharacters returns as much of a stream's text as can be sent now.
func (o *outbox) wholeCharacters(stream session.Kind, text []byte) string {
	if rest := o.partial[stream]; len(rest) > 0 {
		text = append(rest, text...)
	}
	last := len(text) - 1
	for last > 0 && last > len(text)-utf8.UTFMax && !utf8.RuneStart(text[last]) {
		last--
	}
	if last < 0 || utf8.FullRune(text[last:]) {
		last = len(text)
	}
	if o.partial == nil {
		o.partial = map[session.Kind][]byte{}
	}
	o.partial[stream] = append([]byte(nil), text[last:]...)
	return string(text[:last])
}

func (o *outbox) publishEvent(e session.Event) {
	if isStream(e.Kind) && e.Text == "" {
		return
	}
	output := runner.OutputOf(e)
	output.Count = o.count
	kind, content := string(output.Type), output.Fields()
	if e.Kind == session.Display {
		if e.Display.ID != "" {
			content["transient"] = fields{"display_id": e.Display.ID}
		}
		switch e.Display.Op {
		case display.Update:
			kind = "update_display_data"
		case display.Clear:
			// Waiting for the next output keeps an animation from flickering.
			kind, content = "clear_output", fields{"wait": true}
		}
	}
	if kind != "update_display_data" {
		o.clearing = kind == "clear_output"
	}
	o.publish(o.parent, kind, content)
}
