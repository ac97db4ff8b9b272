package debugger

// Looking into values. Nothing here calls a method of the user's.

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/brief"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// valueWidth is how much of a value is shown on its line.
const valueWidth = 100

// A Part is a variable, or a field, element or entry of one.
type Part struct {
	Name  string // "x", ".X" or "[3]"
	Value reflect.Value
}

// Text returns the value on one line.
func (p Part) Text() string {
	if !p.Value.IsValid() {
		return "(no longer known)"
	}
	return brief.Of(p.Value, valueWidth)
}

// inside returns what v points to or holds, if it has parts.
func inside(v reflect.Value) (inner reflect.Value, ok bool) {
	for range 4 { // a pointer may lead to itself
		if v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
			break
		}
		v = v.Elem()
	}
	switch v.Kind() {
	case reflect.Struct:
		return v, v.NumField() > 0 && !brief.Opaque(v.Type())
	case reflect.Array, reflect.Slice, reflect.Map:
		return v, v.Len() > 0
	}
	return v, false
}

// HasParts reports whether [Part.Parts] would return any.
func (p Part) HasParts() bool {
	_, ok := inside(p.Value)
	return ok
}

// Parts returns the first n parts of the value, and counts those that are left out.
func (p Part) Parts(n int) (parts []Part, more int) {
	v, ok := inside(p.Value)
	switch {
	case !ok:
		return nil, 0
	case v.Kind() == reflect.Struct:
		if !v.CanAddr() {
			copied := reflect.New(v.Type()).Elem()
			copied.Set(v)
			v = copied
		}
		for i := range min(n, v.NumField()) {
			field := v.Field(i) // seen through its address, a private one can be read
			parts = append(parts, Part{"." + v.Type().Field(i).Name, reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()})
		}
		return parts, v.NumField() - len(parts)
	case v.Kind() == reflect.Map:
		parts = entries(v, n)
	default:
		for i := range min(n, v.Len()) {
			parts = append(parts, Part{"[" + strconv.Itoa(i) + "]", v.Index(i)})
		}
	}
	return parts, v.Len() - len(parts)
}

// mostSorted is the size of the largest map whose entries are looked at. Any part
// of a larger one would be another each time.
const mostSorted = 20_000

func entries(m reflect.Value, n int) (parts []Part) {
	if m.Len() > mostSorted {
		return nil
	}
	for key, value := range m.Seq2() {
		parts = append(parts, Part{"[" + brief.Of(key, valueWidth) + "]", value})
	}
	// Putting shorter keys first sorts numbers too.
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name)) })
	return parts[:min(n, len(parts))]
}

func partsOf(variables []rt.Variable) (parts []Part) {
	for _, v := range variables {
		parts = append(parts, Part{v.Name, v.Value})
	}
	return parts
}

// Limits on finding what has changed.
const (
	mostCompared   = 12_000 // parts of one variable: a table of 100 by 100
	mostNamed      = 4      // changed parts that are listed
	mostRemembered = 100    // goroutines
)

// A sighting is a variable as it was at one stop.
type sighting struct {
	variable reflect.Value // keeps its address from being used again
	text     string
	leaves   []leaf
	short    bool // the text shows all of it
}

type leaf struct{ path, text string }

func sight(variable Part) sighting {
	s := sighting{variable: variable.Value, text: variable.Text()}
	left, followed := mostCompared, map[uintptr]bool{}
	// Going by levels spends the limit on what is nearest to the variable.
	for queue := []Part{variable}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if p.Value.Kind() == reflect.Pointer && !p.Value.IsNil() {
			if followed[p.Value.Pointer()] {
				continue
			}
			followed[p.Value.Pointer()] = true
		}
		if !p.HasParts() {
			s.leaves = append(s.leaves, leaf{p.Name, p.Text()})
		} else if left > 0 && len(p.Name) < valueWidth {
			parts, _ := p.Parts(left)
			left -= len(parts)
			for _, part := range parts {
				queue = append(queue, Part{p.Name + part.Name, part.Value})
			}
		}
	}
	s.short = len(s.leaves) <= 12 && len(s.text) < valueWidth/2
	return s
}

// since describes how a variable differs from an earlier sighting, a line for each part.
func (s sighting) since(old sighting, name string) (lines []string) {
	if s.text == old.text && slices.Equal(s.leaves, old.leaves) {
		return nil
	}
	before := map[string]string{}
	for _, l := range old.leaves {
		before[l.path] = l.text
	}
	for _, l := range s.leaves {
		if text, ok := before[l.path]; !ok || text != l.text {
			lines = append(lines, l.path+" = "+l.text)
		}
	}
	whole := name + " = " + s.text
	switch {
	case s.text != old.text && (s.short || len(lines) > mostNamed), len(lines) == 0:
		return []string{whole}
	case len(lines) > mostNamed:
		return append(lines[:mostNamed], fmt.Sprintf("and %d more parts of %s", len(lines)-mostNamed, name))
	}
	return lines
}

// changes remembers variables from one stop to the next.
type changes struct {
	locals  map[*goroutine]map[int32]sightings // by the depth of their call
	globals sightings
}

type sightings map[variableKey]sighting

type variableKey struct {
	name    string
	address uintptr
}

// update takes in the variables, and describes those that have changed or, if asked, are new.
func (before sightings) update(variables []Part, tellNew bool) (now sightings, lines []string) {
	now = sightings{}
	for _, v := range variables {
		key := variableKey{name: v.Name}
		if v.Value.CanAddr() {
			key.address = v.Value.UnsafeAddr()
		}
		now[key] = sight(v)
		if old, ok := before[key]; ok {
			lines = append(lines, now[key].since(old, v.Name)...)
		} else if tellNew {
			lines = append(lines, v.Name+" = "+now[key].text)
		}
	}
	return now, lines
}

// changed describes the variables of a call, and of its package, that are not as
// they were when it was last shown.
func (d *Debugger) changed(c call, g *goroutine) []string {
	seen := &d.changes
	if c.frame == nil {
		_, lines := sightings{}.update(partsOf(c.visible()), true)
		return lines
	}
	if seen.locals == nil || len(seen.locals) > mostRemembered {
		seen.locals = map[*goroutine]map[int32]sightings{}
	}
	if seen.locals[g] == nil {
		seen.locals[g] = map[int32]sightings{}
	}
	calls, depth := seen.locals[g], owner(c.frame).Depth
	maps.DeleteFunc(calls, func(other int32, _ sightings) bool { return other > depth })
	var locals, globals []string
	calls[depth], locals = calls[depth].update(partsOf(c.visible()), true)
	// A cell defines its variables as it goes. Those of a package were there before.
	seen.globals, globals = seen.globals.update(d.globals(c), seen.globals != nil && c.Func == "")
	return append(locals, globals...)
}

// globals returns the variables of a call's package that the call does not hide.
func (d *Debugger) globals(c call) []Part {
	return slices.DeleteFunc(partsOf(d.inspector.Globals(c.Pos)), func(global Part) bool {
		return slices.ContainsFunc(c.Variables, func(v rt.Variable) bool { return v.Name == global.Name })
	})
}

// Variables returns those of the chosen call, or else of its package. The statements
// of a cell count the session's variables as their own.
func (d *Debugger) Variables(ofPackage bool) []Part {
	switch c := d.chosenCall(); {
	case ofPackage:
		return d.globals(c)
	case c.Func == "":
		return append(d.globals(c), partsOf(c.visible())...)
	default:
		return partsOf(c.visible())
	}
}

// Globals returns the variables of a session.
func Globals(inspector *engine.Inspector) []Part { return partsOf(inspector.Globals(token.NoPos)) }
