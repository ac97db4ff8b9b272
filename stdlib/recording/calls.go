package recording

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

// How much of a call tree is drawn.
const (
	treeLines    = 40
	mostChildren = 12
)

// A callTree has a node for each call, by its number.
type callTree struct {
	nodes []node
	roots []*node
}

type node struct {
	*call
	label  string // with the arguments
	result string

	unfinished string // what to say if it has not returned

	children []*node
	inside   int   // calls, at any depth
	repeats  *node // an earlier call with the same arguments
}

func (r *Recording) callTree() *callTree {
	if r.tree != nil {
		return r.tree
	}
	t := &callTree{nodes: make([]node, len(r.calls))}
	repeats := newRepeats(r)
	numbers := map[string]int{}
	list := func(places []place) string {
		texts := make([]string, len(places))
		for i, p := range places {
			texts[i] = (&brief{Recording: r, room: argumentRoom, numbers: numbers}).of(p)
		}
		return strings.Join(texts, ", ")
	}
	for i, s := range r.steps {
		n := &t.nodes[s.call.number]
		if i == s.call.first {
			r.seek(i + 1)
			n.call, n.label = s.call, s.call.name+"("+list(placesOf(s.call.params))+")"
			n.unfinished = "did not return"
			if r.notice != "" {
				n.unfinished = "= ?"
			}
			repeats.enter(n)
		}
		if s.returns {
			r.seek(i + 1)
			n.result = list(s.call.results)
			repeats.leave(n)
		}
	}
	for i := len(t.nodes) - 1; i >= 0; i-- {
		if n := &t.nodes[i]; n.caller != nil {
			t.nodes[n.caller.number].inside += n.inside + 1
		}
	}
	repeats.mark(t.nodes)
	for i := range t.nodes {
		t.attach(&t.nodes[i])
	}
	r.tree = t
	return t
}

func placesOf(variables []*variable) (places []place) {
	for _, v := range variables {
		places = append(places, v.place)
	}
	return places
}

func (t *callTree) attach(n *node) {
	switch {
	case n.name == "": // a cell is no call
	case n.caller == nil || n.caller.name == "":
		t.roots = append(t.roots, n)
	default:
		caller := &t.nodes[n.caller.number]
		caller.children = append(caller.children, n)
	}
}

// Draw returns the call tree: each call with its arguments and results, under the
// one that made it. A large tree is folded. A run with no calls shows its first rows.
func (r *Recording) Draw() scene.Picture {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.callTree()
	p := scene.Picture{Caption: t.summary(len(r.steps)), Note: r.notice}
	if len(t.roots) == 0 {
		p.Panels = []scene.Panel{r.firstRows()}
		return p
	}
	o := outline{open: t.opened()}
	o.add(t.roots, "", true)
	p.Panels = []scene.Panel{&o.Diagram}
	if o.folded {
		p.Note = strings.TrimSpace(p.Note + " Some calls are folded; a page saved as .html has them all.")
	}
	return p
}

// firstRows stands for the tree of a run that made no calls.
func (r *Recording) firstRows() *scene.Text {
	text := new(scene.Text)
	for row := range r.rows() {
		if len(text.Lines) == treeLines {
			text.Lines = append(text.Lines, "...")
			break
		}
		text.Lines = append(text.Lines, row)
	}
	return text
}

func (t *callTree) summary(steps int) string {
	calls, repeats := 0, 0
	for _, n := range t.nodes {
		if n.name != "" {
			calls++
		}
		if n.repeats != nil {
			repeats++
		}
	}
	text := counted(steps, "step") + ", " + counted(calls, "call") + "."
	if repeats > 0 {
		text += fmt.Sprintf(" %s had the arguments and result of an earlier one.", counted(repeats, "call"))
	}
	return text
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}

// opened chooses the calls whose own calls are shown: all if they fit, and else
// those nearest the top that repeat no other.
func (t *callTree) opened() map[*node]bool {
	open, fits := map[*node]bool{}, len(t.nodes) <= treeLines
	lines := min(len(t.roots), mostChildren+1)
	for queue := shownOf(t.roots); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		needed := min(len(n.children), mostChildren+1)
		if fits || n.repeats == nil && lines+needed <= treeLines {
			open[n], lines, queue = true, lines+needed, append(queue, shownOf(n.children)...)
		}
	}
	return open
}

// shownOf returns the first of some calls, all of them if that takes no more lines.
func shownOf(calls []*node) []*node {
	n := len(calls)
	if n > mostChildren+1 {
		n = mostChildren
	}
	return calls[:n:n]
}

// An outline is a call tree with a line for each call.
//
//	fib(3) = 2
//	|- fib(2) = 1
//	|  |- fib(1) = 1
//	|  `- fib(0) = 0
//	`- fib(1) = 1  repeat
type outline struct {
	scene.Diagram
	open   map[*node]bool
	at     scene.Point
	folded bool
}

// strokes turns the lines of an outline into those of a picture or a colour terminal.
var strokes = strings.NewReplacer("|-", "├─", "`-", "└─", "|", "│")

func (o *outline) write(l scene.Label) {
	if l.Text != "" {
		l.At = o.at
		o.Labels = append(o.Labels, l)
		o.at.Col += runewidth.StringWidth(cmp.Or(l.Plain, l.Text))
	}
}

func (o *outline) add(calls []*node, indent string, top bool) {
	line := func(last bool) (below string) {
		branch, below := "|- ", "|  "
		if last {
			branch, below = "`- ", "   "
		}
		if top {
			branch, below = "", ""
		}
		o.at = scene.Point{Row: o.at.Row + 1, Col: 1}
		o.write(scene.Label{Text: strokes.Replace(indent + branch), Plain: indent + branch, Faint: true})
		return indent + below
	}
	shown := shownOf(calls)
	for i, n := range shown {
		below := line(i == len(calls)-1)
		o.write(scene.Label{Text: runewidth.Truncate(render.Inert(n.text()), 100, "...")})
		if n.repeats != nil {
			o.at.Col++
			o.write(scene.Label{Text: " repeat ", Fill: scene.Yellow})
		}
		if o.open[n] {
			o.add(n.children, below, false)
		} else if n.inside > 0 {
			o.folded = true
			o.write(scene.Label{Text: " (" + counted(n.inside, "call") + " inside)", Faint: true})
		}
	}
	if len(shown) < len(calls) {
		line(true)
		o.folded = true
		o.write(scene.Label{Text: fmt.Sprint("and ", len(calls)-len(shown), " more"), Faint: true})
	}
}

func (n *node) text() string {
	text := n.label
	if n.caller == nil && n.goroutine > 0 {
		text = "go " + text
	}
	switch {
	case !n.returned:
		return text + " " + n.unfinished
	case n.result != "":
		return text + " = " + n.result
	}
	return text
}
