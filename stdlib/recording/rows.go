package recording

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/structure"
)

// How much a row says.
const (
	valueRoom    = 60 // characters of a value
	argumentRoom = 24
	mostChanges  = 8
	mostReads    = 64 // that are searched for a name
)

// WriteRows writes a row for each call and for each statement that ran, with its
// place and what it did. A statement that goes on after its calls comes after them.
func (r *Recording) WriteRows(to io.Writer) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := bufio.NewWriter(to)
	for row := range r.rows() {
		fmt.Fprintln(w, row)
	}
	return w.Flush()
}

func (r *Recording) rows() iter.Seq[string] {
	return func(yield func(string) bool) {
		unfinished := map[*call]*doings{}
		for i, s := range r.steps {
			done := cmp.Or(unfinished[s.call], new(doings))
			done.reads = append(done.reads, r.readsOf(i)...)
			r.addDoings(done, i)
			if s.continues && s.call.latest > i {
				unfinished[s.call] = done
				continue
			}
			delete(unfinished, s.call)
			if !yield(render.Inert(strings.TrimSpace(r.sites[s.site].String() + "  " + done.String()))) {
				return
			}
		}
	}
}

// Rows returns what WriteRows writes.
func (r *Recording) Rows() string {
	var b strings.Builder
	_ = r.WriteRows(&b) // a builder takes every write
	return b.String()
}

// doings are what a statement has done.
type doings struct {
	words []string
	reads []place // through which it may have reached what it wrote
}

func (d *doings) String() string {
	if len(d.words) > mostChanges+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(d.words[:mostChanges], ", "), len(d.words)-mostChanges)
	}
	return strings.Join(d.words, ", ")
}

// describe says what step i did and what it read, or else where the run goes next.
// It leaves the shadow after the step.
func (r *Recording) describe(i int) string {
	var done doings
	// What the statement read before its calls may name what it writes now.
	const farthest = 1000
	for j, resumes := i-1, r.steps[i].resumes; resumes && j >= max(i-farthest, 0); j-- {
		if r.steps[j].call == r.steps[i].call {
			done.reads, resumes = append(r.readsOf(j), done.reads...), r.steps[j].resumes
		}
	}
	done.reads = append(done.reads, r.readsOf(i)...)
	read := r.valuesRead(i, done.reads)
	r.addDoings(&done, i)
	if i+1 == len(r.steps) && len(done.words) > 0 && r.failure != "" && r.notice == "" {
		done.words = append(done.words, "then "+r.failure)
	}
	switch {
	case len(done.words) > 0 && read != "":
		return done.String() + " (read " + read + ")"
	case len(done.words) > 0:
		return done.String()
	case read != "":
		return "read " + read + "; " + r.sequel(i)
	}
	return r.sequel(i)
}

// sequel says what follows step i.
func (r *Recording) sequel(i int) string {
	s := r.steps[i]
	switch isLast := i+1 == len(r.steps); {
	case isLast && r.notice != "":
		return "the recording ends here"
	case isLast:
		return cmp.Or(r.failure, "the run ends")
	case s.returns:
		return "returns"
	}
	switch next := r.steps[i+1]; {
	case next.call == s.call:
		return fmt.Sprint("on to line ", r.sites[next.site].Line)
	case next.call.goroutine != s.call.goroutine:
		return "another goroutine runs next"
	case next.call.caller == s.call:
		return "calls " + next.call.name
	}
	return "its call ends without returning"
}

// valuesRead words the first few numbers and strings that step i read from elements
// and fields, as they were before it.
func (r *Recording) valuesRead(i int, reads []place) string {
	const most = 4
	var words []string
	var n *namer
	r.seekBefore(i)
	touches := r.touchesOf(i)
	for _, t := range touches[:min(len(touches), mostReads)] {
		if t.wrote || !t.plain && t.kind != reflect.String || len(words) == most {
			continue
		}
		if n == nil {
			n = &namer{r, slices.Concat(r.globalsAt(i), r.steps[i].scope.list()), reads}
		}
		if v := n.variableOf(t.place); v != nil && v.kind == reflect.Struct {
			continue // its call's box shows it
		}
		if name := n.name(t.place, len(reads)); name != "" && !r.isNewIn(i, t) {
			if word := name + " = " + r.brief(t.place, argumentRoom); !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return strings.Join(words, ", ")
}

// isNewIn reports whether the shadow from before step i may not have what a touch read.
func (r *Recording) isNewIn(i int, read touch) bool {
	for _, t := range r.touchesOf(i) {
		if t == read {
			break
		}
		if t.wrote && t.overlaps(read.place) {
			return true
		}
	}
	return read.isNews
}

func (r *Recording) readsOf(i int) (reads []place) {
	for _, t := range r.touchesOf(i) {
		if !t.wrote && !t.plain && len(reads) < mostReads {
			reads = append(reads, t.place)
		}
	}
	return reads
}

// addDoings adds what step i did, and leaves the shadow after it.
//
// A write is named by the way to it before the step. So "p.Next, p = q, p.Next" is
// told truly, and the parts of a value that the step has made need no names.
func (r *Recording) addDoings(done *doings, i int) {
	s := r.steps[i]
	var names []string
	var places []place
	r.seekBefore(i)
	var n *namer
	for _, t := range r.touchesOf(i) {
		if !t.wrote || s.enters {
			continue
		}
		if n == nil {
			n = &namer{r, slices.Concat(r.globalsAt(i), s.scope.list()), done.reads}
		}
		name, p := n.name(t.place, len(n.reads)), t.place
		if v := n.variableOf(p); v != nil && r.isDeclaredIn(v, i) {
			name, p = v.name, v.place
		}
		if name != "" && !slices.Contains(names, name) && len(names) < mostReads {
			names, places = append(names, name), append(places, p)
		}
	}
	r.seek(i + 1)
	if s.enters && s.call.name != "" {
		done.words = append(done.words, "call "+r.heading(s.call))
	}
	for k, name := range names {
		if e := r.entries[places[k].p]; e != nil && !r.has(e) {
			done.words = append(done.words, name+" deleted")
		} else {
			done.words = append(done.words, name+" = "+r.brief(places[k], valueRoom))
		}
	}
	if output := r.outputOf(i); len(output) > valueRoom {
		done.words = append(done.words, "prints "+strconv.Quote(strings.ToValidUTF8(string(output[:valueRoom]), ""))+"...")
	} else if len(output) > 0 {
		done.words = append(done.words, "prints "+strconv.Quote(string(output)))
	}
	if s.returns && len(s.call.results) > 0 {
		done.words = append(done.words, "returns "+r.results(s.call, valueRoom))
	}
}

// isDeclaredIn reports whether step i writes the whole of a variable, so that its
// parts need not be listed.
func (r *Recording) isDeclaredIn(v *variable, i int) bool {
	touches := r.touchesOf(i)
	return slices.Contains(touches[max(len(touches)-mostReads, 0):], touch{place: v.place, wrote: true})
}

// heading writes a call with its arguments as the shadow has them.
func (r *Recording) heading(c *call) string {
	arguments := make([]string, len(c.params))
	for i, v := range c.params {
		arguments[i] = v.name + " = " + r.brief(v.place, argumentRoom)
	}
	return c.name + "(" + strings.Join(arguments, ", ") + ")"
}

func (r *Recording) results(c *call, room int) string {
	results := make([]string, len(c.results))
	for i, p := range c.results {
		results[i] = r.brief(p, room)
	}
	return strings.Join(results, ", ")
}

// A namer finds the expression that stands for a place.
type namer struct {
	*Recording
	variables []*variable // innermost last
	reads     []place
}

func (n *namer) variableOf(p place) *variable {
	for _, v := range slices.Backward(n.variables) {
		if v.size > 0 && v.holds(p) {
			return v
		}
	}
	return nil
}

// name returns the name of a place, or "". It may go through the first few reads.
func (n *namer) name(p place, reads int) string {
	if v := n.variableOf(p); v != nil {
		return v.name + n.path(v.place, p)
	}
	for i, read := range slices.Backward(n.reads[:reads]) {
		if before, after, ok := n.through(read, p); ok {
			if name := n.name(read, i); name != "" {
				return before + name + after
			}
			return ""
		}
	}
	for _, v := range slices.Backward(n.variables) {
		if before, after, ok := n.through(v.place, p); ok {
			return before + v.name + after
		}
	}
	return ""
}

// through returns what to write round the name of a reference to get to p, if it leads there.
func (n *namer) through(ref, p place) (before, after string, ok bool) {
	if ref.plain || ref.kind == reflect.Struct || ref.kind == reflect.Array || ref.count != 1 {
		return "", "", false
	}
	ref = n.load(ref)
	if ref.kind == reflect.Interface && pointerIn(ref) != nil {
		ref = n.unbox(ref)
	}
	switch ref.kind {
	case reflect.Map:
		if e := n.entries[p.p]; e != nil && e.of == pointerIn(ref) {
			return "", "[" + structure.KeyText(e.key) + "]", true
		}
	case reflect.Slice:
		if to := n.target(ref.real()); to.count > 0 && to.size > 0 && to.holds(p) {
			return "", n.indexPath(to, p), true
		}
	case reflect.Pointer:
		if to := n.target(ref.real()); to.count > 0 && to.size > 0 && to.holds(p) {
			if after = n.path(to, p); after == "" {
				return "*", "", true
			}
			return "", after, true
		}
	}
	return "", "", false
}

// path returns the fields and indexes that lead from a value to a part of it.
func (n *namer) path(from, to place) string {
	switch {
	case from.isLeaf() || from.layout == to.layout:
	case from.kind == reflect.Array:
		return n.indexPath(from.elements(), to)
	default:
		for _, f := range from.fields {
			if part := from.field(f); f.size > 0 && part.holds(to) {
				return "." + f.name + n.path(part, to)
			}
		}
	}
	return ""
}

func (n *namer) indexPath(elements, to place) string {
	i := int((to.start() - elements.start()) / elements.size)
	switch {
	case to.count > 1 && to == elements:
		return ""
	case !elements.element(i).holds(to):
		return fmt.Sprintf("[%d:%d]", i, i+to.count)
	}
	return "[" + strconv.Itoa(i) + "]" + n.path(elements.element(i), to)
}
