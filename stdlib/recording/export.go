package recording

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/internal/peek"
	"puzzlelab/stdlib/structure"
)

// maxDrawings is the room on a page for pictures of the puzzles' values, in bytes
// before they are compressed. Further ones are shown as text.
const maxDrawings = 24 << 20

// pageData is what the scripts in page/ read. Addresses are the page's own, and count from 1
// through the regions. Other numbers are indexes in these lists, or -1 for none.
type pageData struct {
	Types     []*pageType
	Regions   [][3]int               // address, type, count
	Ranks     map[int]structure.Rank // of the nodes of lists, by address
	Maps      []pageMap
	Closures  []pageClosure
	Variables []pageVariable
	Globals   [][2]int // variable, first step
	Calls     []pageCall
	Steps     []pageStep
	Sites     []Site
	Source    []pageLine
	Drawings  []string // SVG
	Output    []byte
	Note      string
	Opening   int
}

type pageType struct {
	Name   string
	Kind   string
	Size   int
	Zero   string      `json:",omitempty"` // of a leaf
	Fields []pageField `json:",omitempty"` // of a struct
	Elem   int         // of an array
	Len    int         `json:",omitempty"`
}

type pageField struct {
	Name         string
	Offset, Type int
}

type pageMap struct {
	Name    string
	Elem    int
	Entries []pageEntry
}

type pageEntry struct {
	Key            string
	Value, Present int
}

type pageClosure struct {
	Name      string
	Variables []int
}

type pageVariable struct {
	Name     string `json:"n"`
	Address  int    `json:"a"`
	Type     int    `json:"t"`
	Before   int    `json:"b"`
	Captured bool   `json:"c,omitempty"`
}

type pageCall struct {
	Name    string `json:"n"`
	Text    string `json:"t"`
	Caller  int    `json:"c"`
	From    int    `json:"f"`
	First   int    `json:"s"`
	Repeat  bool   `json:"r,omitempty"`
	Results int    `json:"v"` // the last variable
	Closure int    `json:"k"` // the variable that holds it
}

type pageStep struct {
	Call    int    `json:"c"`
	Scope   int    `json:"v"`
	Site    int32  `json:"l"`
	Output  int    `json:"o,omitempty"` // where it ends
	Resumes bool   `json:"u,omitempty"`
	Returns bool   `json:"e,omitempty"`
	Words   string `json:"t,omitempty"`
	Changes []any  `json:"m,omitempty"` // an address, its value, and so on
	Read    []int  `json:"r,omitempty"` // an address, a size, and so on
	Wrote   []int  `json:"w,omitempty"`
}

// A pageValue is a leaf that is more than a text. One of its first four fields is set.
type pageValue struct {
	Address int    `json:"a,omitempty"` // of a pointer or a slice
	Map     int    `json:"m,omitempty"` // from 1, as are the next two
	Closure int    `json:"f,omitempty"`
	Drawing int    `json:"d,omitempty"`
	Type    int    `json:"t,omitempty"`
	Len     int    `json:"n,omitempty"`
	Cap     int    `json:"k,omitempty"`
	Text    string `json:"x,omitempty"`
}

type pageLine struct {
	Site
	Text string
}

// An exporter turns the words that changed into the leaves that did.
type exporter struct {
	*Recording
	pageData
	typeIndex     map[*layout]int
	variableIndex map[*variable]int
	referenced    map[unsafe.Pointer]int // the number of each map and closure
	drawingIndex  map[string]int
	drawingBytes  int
	wholes        map[uintptr][]place // by the words from which their texts are made
}

func (r *Recording) export(ctx context.Context, steps int) (*pageData, error) {
	e := &exporter{
		Recording: r, typeIndex: map[*layout]int{}, variableIndex: map[*variable]int{},
		referenced: map[unsafe.Pointer]int{}, drawingIndex: map[string]int{}, wholes: map[uintptr][]place{},
	}
	next := 1
	for _, p := range r.regions {
		e.Regions = append(e.Regions, [3]int{next, e.typeOf(p.layout), p.count})
		next += int(p.end() - p.start())
	}
	e.Ranks = map[int]structure.Rank{}
	for start, rank := range r.listRanks() {
		e.Ranks[e.address(start)] = rank
	}
	for _, n := range r.callTree().nodes {
		if n.first < steps {
			e.Calls = append(e.Calls, e.call(n))
		}
	}
	for _, g := range r.globals {
		if g.since >= 0 {
			e.Globals = append(e.Globals, [2]int{e.variable(&g.variable), g.since})
		}
	}
	for i := range steps {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		e.Steps = append(e.Steps, e.step(i))
	}
	inOrder := func(a, b Site) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) }
	for _, site := range slices.SortedFunc(maps.Keys(r.source), inOrder) {
		e.Source = append(e.Source, pageLine{site, r.source[site]})
	}
	_, _, output := r.ends(steps)
	e.Sites, e.Output, e.Note = r.sites, r.output[:output], cmp.Or(r.notice, r.failure)
	if steps < len(r.steps) {
		e.Note = fmt.Sprintf("The page has room for the first %d of the %d steps.", steps, len(r.steps))
	}
	return &e.pageData, nil
}

// address returns the page's address for one of the run's, or 0.
func (e *exporter) address(real uintptr) int {
	i, ok := e.regionOf(real)
	if !ok {
		return 0
	}
	return e.Regions[i][0] + int(real-e.regions[i].start())
}

func (e *exporter) typeOf(l *layout) int {
	if i, ok := e.typeIndex[l]; ok {
		return i
	}
	t := &pageType{Name: peek.TypeName(l.typ), Kind: l.kind.String(), Size: int(l.size)}
	e.typeIndex[l], e.Types = len(e.Types), append(e.Types, t)
	switch {
	case l.isLeaf():
		zero := &brief{Recording: e.Recording, room: valueRoom}
		zero.value(view{place{reflect.New(l.typ).UnsafePointer(), l, 1}, true})
		t.Zero = cmp.Or(zero.text.String(), `""`)
	case l.kind == reflect.Array:
		t.Elem, t.Len = e.typeOf(l.elem), l.typ.Len()
	default:
		for _, f := range l.fields {
			t.Fields = append(t.Fields, pageField{f.name, int(f.offset), e.typeOf(f.layout)})
		}
	}
	return e.typeIndex[l]
}

func (e *exporter) variable(v *variable) int {
	if v == nil {
		return -1
	}
	if _, ok := e.variableIndex[v]; !ok {
		exported := pageVariable{v.name, e.address(v.start()), e.typeOf(v.layout), e.variable(v.before), v.captured}
		e.variableIndex[v], e.Variables = len(e.Variables), append(e.Variables, exported)
	}
	return e.variableIndex[v]
}

func (e *exporter) call(n node) pageCall {
	c := pageCall{Name: n.name, Text: n.text(), Caller: -1, From: n.from, First: n.first, Repeat: n.repeats != nil}
	if n.caller != nil {
		c.Caller = n.caller.number
	}
	var results *variable
	for _, p := range n.results {
		results = &variable{place: p, name: "returns", before: results}
	}
	c.Results, c.Closure = e.variable(results), e.variable(n.closure)
	return c
}

func (e *exporter) step(i int) pageStep {
	s := e.steps[i]
	changes, _, output := e.ends(i + 1)
	exported := pageStep{
		Call: s.call.number, Scope: e.variable(s.scope), Site: s.site, Output: output,
		Resumes: s.resumes, Returns: s.returns, Words: e.describe(i),
	}
	for _, t := range e.touchesOf(i) {
		switch address := e.address(t.start()); {
		case address == 0:
		case t.wrote:
			exported.Wrote = append(exported.Wrote, address, max(int(t.end()-t.start()), 1))
		default:
			exported.Read = append(exported.Read, address, max(int(t.end()-t.start()), 1))
		}
	}
	done := map[place]bool{}
	add := func(leaf place) {
		if !done[leaf] && !leaf.opaque {
			done[leaf] = true
			exported.Changes = append(exported.Changes, e.address(leaf.start()), e.value(leaf))
		}
	}
	for _, c := range e.shadow.log[s.changes:changes] {
		// Several small values may share a word.
		for k, _ := e.regionOf(c.address); k < len(e.regions) && e.regions[k].start() < c.address+wordSize; k++ {
			eachLeaf(e.regions[k], c.address, c.address+wordSize, add)
		}
		for _, whole := range e.wholes[c.address] {
			add(whole)
		}
	}
	// A board that is still all zeros has changed no word, but has a picture.
	for v := s.scope; v != nil && (s.enters || len(exported.Wrote) > 0); v = v.before {
		if v.drawn && e.wholes[v.start()/wordSize*wordSize] == nil {
			add(v.place)
		}
	}
	return exported
}

// value returns what a leaf holds: a string, or a pageValue.
func (e *exporter) value(leaf place) any {
	if leaf.whole {
		return e.whole(leaf)
	}
	ref := e.load(leaf)
	if ref.kind == reflect.Interface && pointerIn(ref) != nil {
		ref = e.unbox(ref)
		if address := e.address(ref.start()); address != 0 && !ref.isLeaf() {
			return pageValue{Address: address, Type: e.typeOf(ref.layout)}
		}
	}
	if v, ok := e.reference(ref); ok {
		return v
	}
	return e.brief(leaf, 40)
}

func (e *exporter) reference(ref place) (v pageValue, ok bool) {
	switch ref.kind {
	case reflect.Pointer, reflect.Slice:
		to := e.target(ref.real())
		v = pageValue{Address: e.address(to.start()), Type: e.typeOf(to.layout)}
		if ref.kind == reflect.Slice {
			v.Len, v.Cap = ref.real().Len(), ref.real().Cap()
		}
		return v, v.Address != 0 && to.size > 0 && !to.opaque && (ref.kind == reflect.Pointer || v.Cap > 0)
	case reflect.Map:
		if m := e.maps[pointerIn(ref)]; m != nil {
			return pageValue{Map: e.mapNumber(pointerIn(ref), m)}, true
		}
	case reflect.Func:
		if c := e.closures[pointerIn(ref)]; c != nil {
			return pageValue{Closure: e.closureNumber(pointerIn(ref), c)}, true
		}
	}
	return v, false
}

func (e *exporter) mapNumber(pointer unsafe.Pointer, m *trackedMap) int {
	if e.referenced[pointer] == 0 {
		exported := pageMap{Name: peek.TypeName(m.typ), Elem: e.typeOf(e.layouts.of(m.typ.Elem())), Entries: []pageEntry{}}
		for _, entry := range m.inOrder() {
			exported.Entries = append(exported.Entries, pageEntry{structure.KeyText(entry.key), e.address(entry.value.start()), e.address(entry.present.start())})
		}
		e.Maps = append(e.Maps, exported)
		e.referenced[pointer] = len(e.Maps)
	}
	return e.referenced[pointer]
}

func (e *exporter) closureNumber(pointer unsafe.Pointer, c *closure) int {
	if e.referenced[pointer] == 0 {
		exported := pageClosure{Name: e.funcName(pointer), Variables: []int{}}
		for _, v := range c.captured {
			exported.Variables = append(exported.Variables, e.variable(v))
		}
		e.Closures = append(e.Closures, exported)
		e.referenced[pointer] = len(e.Closures)
	}
	return e.referenced[pointer]
}

// whole returns a value that the library describes, and notes what that depends on.
func (e *exporter) whole(leaf place) any {
	clone := e.clone(view{place: leaf}, func(part place) {
		for word := part.start() / wordSize * wordSize; word < part.end(); word += wordSize {
			if !slices.Contains(e.wholes[word], leaf) {
				e.wholes[word] = append(e.wholes[word], leaf)
			}
		}
	})
	if !leaf.drawn || e.drawingBytes > maxDrawings {
		return wholeText(clone)
	}
	picture := drawing(clone)
	picture.Panels, picture.Title, picture.Legend, picture.Caption = picture.Panels[:min(len(picture.Panels), 1)], "", nil, ""
	svg := string(render.SVG(picture))
	if e.drawingIndex[svg] == 0 {
		e.Drawings, e.drawingBytes = append(e.Drawings, svg), e.drawingBytes+len(svg)
		e.drawingIndex[svg] = len(e.Drawings)
	}
	return pageValue{Drawing: e.drawingIndex[svg], Text: wholeText(clone)}
}
