package debugger

import (
	"cmp"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// A Line is one line of a file or a cell.
type Line struct {
	File string
	Line int
}

// A breakpoint is not changed once it is set.
type breakpoint struct {
	number    int
	label     string
	lines     []Line
	onEntry   bool // only as the first statement of a call
	condition string
}

func (b *breakpoint) String() string {
	text := fmt.Sprintf("breakpoint %d at %s", b.number, b.label)
	if b.condition != "" {
		text += " if " + b.condition
	}
	return text
}

// An arrival is a goroutine's coming to a statement.
type arrival struct {
	*rt.Statement
	frame   *rt.Frame
	event   int64
	first   bool // of its call
	newLine bool // it has not come from an earlier statement of the same line
}

// hit returns the stop for a breakpoint at a statement, if there is one. It lets go
// of d.mu while it tests a condition.
func (d *Debugger) hit(at arrival) *Stop {
	for _, b := range d.breakpoints {
		if !slices.Contains(b.lines, Line{at.File, at.Line}) || b.onEntry && !at.first {
			continue
		}
		holds, err := at.newLine, error(nil)
		for again := b.condition != ""; again; {
			ctx := d.moving
			d.aside(at.frame, func() { holds, err = d.test(ctx, b.condition, at) })
			if d.moving.Err() != nil {
				return &Stop{Reason: Paused}
			}
			again = err != nil && ctx.Err() != nil // a stop in another goroutine has cut it short
		}
		switch {
		case err != nil && at.newLine && d.isDeclaredByLoop(at.Site, err):
		case err != nil:
			return &Stop{Reason: AtBreakpoint, breakpoint: b.number, Remark: "the condition failed: " + err.Error()}
		case holds:
			return &Stop{Reason: AtBreakpoint, breakpoint: b.number}
		}
	}
	return nil
}

// isDeclaredByLoop reports whether a condition has failed only for want of a
// variable that the loop on its line is about to declare.
func (d *Debugger) isDeclaredByLoop(site rt.Site, err error) bool {
	missing := regexp.MustCompile(`undefined: (\S+)`).FindStringSubmatch(err.Error())
	cell, ok := d.sourceOf(site)
	if missing == nil || !ok {
		return false
	}
	inHeader, named := false, false
	for t := range source.Tokens(lines(cell)[site.Line-cell.Line]) {
		if t.Kind == token.DEFINE && named {
			return true
		}
		inHeader, named = inHeader || t.Kind == token.FOR, named || inHeader && t.Text == missing[1]
	}
	return false
}

// SetBreakpoints replaces all breakpoints.
func (d *Debugger) SetBreakpoints(lines []Line) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.breakpoints = []*breakpoint{{lines: lines}}
}

var errBreakUsage = errors.New("usage: :break LINE|FILE:LINE|FUNC [if COND]")

func (d *Debugger) cmdBreak(args string) (string, error) {
	if args == "" {
		return d.listBreakpoints(), nil
	}
	parts := regexp.MustCompile(`(?s)^(.*?)(\s+if\b\s*(.*))?$`).FindStringSubmatch(args)
	b := &breakpoint{condition: parts[3]}
	if parts[2] != "" {
		if _, err := parser.ParseExpr(b.condition); err != nil {
			return "", fmt.Errorf("the condition is not an expression of Go: %w\n%w", err, errBreakUsage)
		}
	}
	var err error
	colon := strings.LastIndexByte(parts[1], ':')
	if line, notNumber := strconv.Atoi(parts[1][colon+1:]); notNumber == nil {
		err = d.findLine(b, parts[1][:max(colon, 0)], line)
	} else {
		err = d.findFunc(b, parts[1])
	}
	if err != nil {
		return "", err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.numbered++
	b.number, d.breakpoints = d.numbered, append(slices.Clip(d.breakpoints), b)
	return b.String(), nil
}

func (d *Debugger) listBreakpoints() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	var list []string
	for _, b := range d.breakpoints {
		list = append(list, b.String())
	}
	return cmp.Or(strings.Join(list, "\n"), "there are no breakpoints")
}

func (d *Debugger) cmdClear(args string) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	kept := slices.DeleteFunc(slices.Clone(d.breakpoints), func(b *breakpoint) bool { return args == "" || args == strconv.Itoa(b.number) })
	if args != "" && len(kept) == len(d.breakpoints) {
		return "", fmt.Errorf("there is no breakpoint %s; :break lists them", args)
	}
	d.breakpoints = kept
	return "", nil
}

// findLine puts b at the first statement from a line on. The file may be given by the
// end of its path, and is by default that of the chosen call.
func (d *Debugger) findLine(b *breakpoint, file string, line int) error {
	file = cmp.Or(file, d.chosenCall().File)
	names := map[string]bool{}
	for _, cell := range d.sources() {
		if strings.HasSuffix("/"+filepath.ToSlash(cell.Name), "/"+filepath.ToSlash(filepath.Clean(file))) || cell.Name == file {
			names[cell.Name] = true
		}
	}
	switch found := slices.Sorted(maps.Keys(names)); {
	case names[file]:
	case len(found) == 1:
		file = found[0]
	case len(found) == 0:
		return fmt.Errorf("no file or cell is called %s", file)
	default:
		return fmt.Errorf("%s may be %s", file, strings.Join(found, " or "))
	}
	cell, ok := d.sourceOf(rt.Site{File: file, Line: line})
	if !ok {
		return fmt.Errorf("%s has no line %d; to break in another file or cell, write its name first, as in [2]:%[2]d or util.go:%[2]d", file, line)
	}
	next, ok := check.OutlineOf(cell).From(line)
	if !ok {
		return fmt.Errorf("%s has no statement from line %d on", file, line)
	}
	b.lines, b.label = []Line{{file, next}}, fmt.Sprint(file, ":", next)
	return nil
}

// findFunc puts b at the start of every function of a name.
func (d *Debugger) findFunc(b *breakpoint, name string) error {
	if strings.ContainsAny(name, " \t\n") || name == "" {
		return errBreakUsage
	}
	wanted := strings.NewReplacer("(", "", ")", "", "*", "").Replace(name[strings.LastIndexByte(name, '/')+1:])
	var known []string
	for _, cell := range d.sources() {
		for declared, firstLines := range check.OutlineOf(cell).Funcs {
			known = append(known, declared)
			if !strings.HasSuffix("."+packageName(cell)+"."+declared, "."+wanted) {
				continue
			}
			for _, line := range firstLines {
				b.lines = append(b.lines, Line{cell.Name, line})
			}
		}
	}
	if b.lines != nil {
		b.label, b.onEntry = name, true
		return nil
	}
	if near := assist.Nearest(wanted, known); near != "" {
		return fmt.Errorf("you have no function %s; did you mean %s?", name, near)
	}
	return fmt.Errorf("you have no function %s with a statement in it", name)
}

func packageName(cell engine.Cell) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", cell.Source, parser.PackageClauseOnly)
	if err != nil {
		return check.MainPath
	}
	return file.Name.Name
}

// sources returns the cells, oldest first, and then the files.
func (d *Debugger) sources() []engine.Cell { return slices.Concat(d.cells(), d.inspector.Files()) }

// sourceOf returns the newest source that holds a line.
func (d *Debugger) sourceOf(site rt.Site) (engine.Cell, bool) {
	for _, cell := range slices.Backward(d.sources()) {
		if cell.Name == site.File && cell.Line <= site.Line && site.Line < cell.Line+len(lines(cell)) {
			return cell, true
		}
	}
	return engine.Cell{}, false
}

func lines(cell engine.Cell) []string {
	return strings.Split(strings.TrimRight(cell.Source, "\r\n"), "\n")
}

// OutlineOf says where the code of a cell or a file can be stopped.
func OutlineOf(text string) check.Outline { return check.OutlineOf(check.Cell{Source: text}) }
