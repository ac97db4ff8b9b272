package tracing

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/stdlib/display"
)

// A Profile is an [rt.Watcher] that counts how often each line runs.
type Profile struct {
	mu         sync.Mutex
	calls      map[*rt.Outline]int
	statements map[*rt.Statement]*int
}

// NewProfile returns a profile in which nothing has run.
func NewProfile() *Profile {
	return &Profile{calls: map[*rt.Outline]int{}, statements: map[*rt.Statement]*int{}}
}

// Enter counts a call.
func (p *Profile) Enter(f *rt.Frame) {
	p.mu.Lock()
	p.calls[f.Code.Outline]++
	p.mu.Unlock()
}

// Statement counts a statement.
func (p *Profile) Statement(_ *rt.Frame, s *rt.Statement) {
	p.mu.Lock()
	count := p.statements[s]
	if count == nil {
		count = new(int)
		p.statements[s] = count
	}
	*count++
	p.mu.Unlock()
}

// Leave does nothing.
func (p *Profile) Leave(*rt.Frame, []reflect.Value) {}

// A section is a function of the report, with the literals in it.
type section struct {
	*rt.Outline
	first int
	lines []string
	calls int
	total int // of the counts of its statements' lines
}

func (s *section) holds(file string, line int) bool {
	return s.File == file && s.first <= line && line < s.first+len(s.lines)
}

// Report lists each function that ran, the hottest first, with a count beside each line.
func (p *Profile) Report(source Source) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	counts, sections, all := p.lineCounts(), p.sections(source), 0
	for site, count := range counts {
		// The statements of a cell may stand round its functions.
		for _, s := range slices.Backward(sections) {
			if s.holds(site.File, site.Line) && s.Runs[site.Line] {
				s.total, all = s.total+count, all+count
				break
			}
		}
	}
	if all == 0 {
		return "No statement ran.\n"
	}
	slices.SortStableFunc(sections, func(a, b *section) int { return b.total - a.total })
	var b strings.Builder
	for i, s := range sections {
		if i > 0 {
			b.WriteByte('\n')
		}
		s.write(&b, source.name(s.Outline), counts, all)
	}
	return display.Inert(b.String())
}

// lineCounts returns how often each line ran, which is as often as the statement on
// it that ran most. A loop's line runs once, and again after each round.
func (p *Profile) lineCounts() map[rt.Site]int {
	loops := map[token.Pos]token.Pos{}
	for o := range p.calls {
		maps.Copy(loops, o.Loops)
	}
	type statement struct {
		site rt.Site
		pos  token.Pos
	}
	runs, counts := map[statement]int{}, map[rt.Site]int{}
	for s, count := range p.statements { // each instance of a generic function has its own
		runs[statement{rt.Site{File: s.File, Line: s.Line}, cmp.Or(loops[s.Pos], s.Pos)}] += *count
	}
	for s, count := range runs {
		counts[s.site] = max(counts[s.site], count)
	}
	return counts
}

// sections returns the functions in the order of their places.
func (p *Profile) sections(source Source) (sections []*section) {
	outlines := slices.SortedFunc(maps.Keys(p.calls), func(a, b *rt.Outline) int {
		inner := func(o *rt.Outline) string { return strconv.FormatBool(o.IsLiteral || o.IsLoopBody) }
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(inner(a), inner(b)), a.Line-b.Line, b.Last-a.Last, cmp.Compare(a.Func, b.Func))
	})
	for _, o := range outlines {
		same := slices.IndexFunc(sections, func(s *section) bool { return s.Site == o.Site })
		isInside := func(s *section) bool { return s.holds(o.File, o.Line) }
		switch {
		case same >= 0 && !o.IsLoopBody:
			sections[same].calls += p.calls[o]
		case (o.IsLiteral || o.IsLoopBody) && slices.ContainsFunc(sections, isInside), o.Func == "" && len(o.Runs) == 0:
		default:
			first, lines := source.lines(o)
			sections = append(sections, &section{Outline: o, first: first, lines: lines, calls: p.calls[o]})
		}
	}
	return sections
}

func (s *section) write(b *strings.Builder, name string, counts map[rt.Site]int, all int) {
	share := fmt.Sprintf("%s run, %.0f%%", counted(s.total, "line"), 100*float64(s.total)/float64(all))
	if name == "" {
		fmt.Fprintf(b, "the cell: %s\n", share)
	} else {
		fmt.Fprintf(b, "%s: %s, %s\n", name, counted(s.calls, "call"), share)
	}
	placeWidth := len(rt.Site{File: s.File, Line: s.first + len(s.lines) - 1}.String())
	for i, text := range s.lines {
		site, count := rt.Site{File: s.File, Line: s.first + i}, ""
		if s.Runs[site.Line] {
			count = strconv.Itoa(counts[site])
		}
		row := fmt.Sprintf("%-*s  %*s  %s", placeWidth, site, len(strconv.Itoa(all)), count, strings.ReplaceAll(text, "\t", "    "))
		b.WriteString(strings.TrimRight(row, " ") + "\n")
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}
