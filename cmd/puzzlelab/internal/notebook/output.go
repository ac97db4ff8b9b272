package notebook

import (
	"encoding/json"
	"strings"

	"puzzlelab/stdlib/display"
)

// An OutputType says what an Output is. The values are those of an .ipynb
// file, which are also the types of the Jupyter messages that carry outputs.
type OutputType string

// The types of output.
const (
	Stream  OutputType = "stream"
	Display OutputType = "display_data"
	Result  OutputType = "execute_result"
	Error   OutputType = "error"
)

// An Output is something that a cell printed or showed.
type Output struct {
	Type OutputType
	// Name is "stdout" or "stderr" for a Stream, and the kind of an Error.
	Name string
	// Text is what a Stream holds, or an Error's whole report.
	Text string
	// Message is the cause of an Error, in one line.
	Message string
	// Bundle is the value of a Display or a Result, and Count is the
	// execution count of a Result.
	Bundle display.Bundle
	Count  int

	kept object // as read from an .ipynb, and so to be written
}

// Fields returns the output as Jupyter's messages spell it.
func (o Output) Fields() map[string]any {
	switch o.Type {
	case Stream:
		return object{"name": o.Name, "text": o.Text}
	case Error:
		return object{"ename": o.Name, "evalue": o.Message, "traceback": strings.Split(o.Text, "\n")}
	case Result:
		return object{"data": o.Bundle.MIME(), "metadata": object{}, "execution_count": o.Count}
	}
	return object{"data": o.Bundle.MIME(), "metadata": object{}}
}

// MarshalJSON spells the output as an .ipynb file does.
func (o Output) MarshalJSON() ([]byte, error) {
	if o.kept != nil {
		return marshal(o.kept)
	}
	fields := o.Fields()
	fields["output_type"] = o.Type
	if o.Type == Stream {
		fields["text"] = splitLines(o.Text)
	}
	if data, ok := fields["data"].(map[string]any); ok {
		for mime, value := range data {
			if text, ok := value.(string); ok && strings.HasPrefix(mime, "text/") {
				data[mime] = splitLines(text)
			}
		}
	}
	return marshal(fields)
}

// UnmarshalJSON keeps an output of an .ipynb file as it is.
func (o *Output) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &o.kept) }

// plainOutput returns what a terminal would have shown for the cell.
func (c *Cell) plainOutput() string {
	var b strings.Builder
	for _, o := range c.Outputs {
		if o.Type != Stream && b.Len() > 0 && !strings.HasSuffix(b.String(), "\n") {
			b.WriteByte('\n')
		}
		b.WriteString(o.Text + o.Bundle.Text)
		if o.Type != Stream {
			b.WriteByte('\n')
		}
	}
	return trimBlankLines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(b.String()))
}

// A Recorder stores what a running notebook shows in its cells, as a Jupyter
// front end would. Its zero value is ready for Start.
type Recorder struct {
	cell   *Cell
	stream strings.Builder // the text of the cell's last output, if that is a Stream
	shown  map[string][]place
}

// A place is where a display that may be updated was put.
type place struct {
	cell  *Cell
	index int
}

// Start makes c the cell that outputs go to, with the given execution count.
func (r *Recorder) Start(c *Cell, count int) {
	r.cell, c.Count, c.Outputs = c, count, nil
}

// Add appends an output to the cell, joining it to a stream that it continues.
func (r *Recorder) Add(o Output) {
	outputs := r.cell.Outputs
	if last := len(outputs) - 1; o.Type == Stream && last >= 0 && outputs[last].Type == Stream && outputs[last].Name == o.Name {
		outputs = outputs[:last]
	} else {
		r.stream.Reset()
	}
	if o.Type == Stream {
		r.stream.WriteString(o.Text)
		o.Text = r.stream.String()
	}
	o.Count = r.cell.Count
	r.cell.Outputs = append(outputs, o)
}

// Apply shows, updates or clears a display.
func (r *Recorder) Apply(e display.Event) {
	if e.Op == display.Clear {
		r.cell.Outputs = nil
		for id, places := range r.shown {
			for len(places) > 0 && places[len(places)-1].cell == r.cell {
				places = places[:len(places)-1]
			}
			r.shown[id] = places
		}
		return
	}
	for _, p := range r.shown[e.ID] {
		p.cell.Outputs[p.index].Bundle = e.Bundle
	}
	if e.Op == display.Update {
		return
	}
	if e.ID != "" {
		if r.shown == nil {
			r.shown = map[string][]place{}
		}
		r.shown[e.ID] = append(r.shown[e.ID], place{r.cell, len(r.cell.Outputs)})
	}
	r.Add(Output{Type: Display, Bundle: e.Bundle})
}
