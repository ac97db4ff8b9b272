package listing

import (
	"fmt"
	"reflect"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// String shows a finished listing. Each slot has a name: r for a result, p for a
// parameter and v for any other.
func (l *Listing) String() string {
	p := printer{names: map[uintptr]string{}, labels: map[*Label]int{}}
	for prefix, vars := range map[string][]*rt.Var{"r": l.Code.Results, "p": l.Code.Params} {
		for i, v := range vars {
			p.names[v.Offset] = fmt.Sprint(prefix, i)
		}
	}
	if v := l.Code.Closure; v != nil {
		p.names[v.Offset] = "closure"
	}
	for _, e := range l.Entries {
		if e.Op == Mark {
			p.labels[e.Label] = len(p.labels) + 1
		}
	}
	var text strings.Builder
	for _, e := range l.Entries {
		if e.Op != Mark {
			text.WriteString("\t")
		}
		text.WriteString(p.entry(&e) + p.dropped(e.Dead) + "\n")
	}
	return text.String()
}

type printer struct {
	names  map[uintptr]string // by offset
	others int                // slots that are named v
	labels map[*Label]int
}

func (p *printer) entry(e *Entry) string {
	label := fmt.Sprint("L", p.labels[e.Label])
	switch e.Op {
	case Mark:
		if e.Label.Loop {
			return label + ": loop"
		}
		return label + ":"
	case Jump:
		return "goto " + label
	case JumpIf:
		return "if " + p.name(e.X) + " goto " + label
	case JumpUnless:
		return "unless " + p.name(e.X) + " goto " + label
	case JumpIfOutdated:
		return "if outdated goto " + label
	case Return:
		return "return"
	case Store:
		return "store " + p.place(e.Place) + " = " + p.name(e.X)
	case Zero:
		return "zero " + p.place(e.Place)
	case Note:
		return "note " + e.Name + " = " + p.name(e.X)
	case Check:
		return "check " + p.place(e.Place)
	case Call:
		callee := e.Name
		if e.Call.Value != nil {
			callee = strings.TrimSuffix(p.name(e.Call.Value)+"."+e.Call.Method, ".")
		}
		call := "call " + callee + "(" + p.list(e.Call.Args...) + ")"
		return p.assigned(e.Call.Results...) + call
	case Step, Panic, NextRune:
		step := e.Name + "(" + p.list(e.Args...) + ")"
		return p.assigned(e.Results...) + step
	}
	value := p.value(e)
	return p.assigned(e.Dst) + value
}

// value shows what an entry gives its Dst.
func (p *printer) value(e *Entry) string {
	switch e.Op {
	case Unary:
		return e.Operator.String() + p.name(e.X)
	case Binary:
		return p.name(e.X) + " " + e.Operator.String() + " " + p.name(e.Y)
	case Convert:
		return e.Dst.Type.Kind().String() + "(" + p.name(e.X) + ")"
	case Min:
		return "min(" + p.list(e.X, e.Y) + ")"
	case Max:
		return "max(" + p.list(e.X, e.Y) + ")"
	case Sqrt:
		return "sqrt(" + p.name(e.X) + ")"
	case Load:
		return "load " + p.place(e.Place)
	case Address:
		return "address " + p.place(e.Place)
	case Append:
		return "append(" + p.name(e.X) + ", " + p.list(e.Args...) + ")"
	case Slice:
		return p.name(e.X) + "[" + p.name(e.Args[0]) + ":" + p.name(e.Args[1]) + "]"
	}
	return p.name(e.X)
}

func (p *printer) assigned(vars ...*rt.Var) string {
	if len(vars) == 0 {
		return ""
	}
	return p.list(vars...) + " = "
}

func (p *printer) dropped(dead *rt.Dead) string {
	if dead == nil || len(*dead) == 0 {
		return ""
	}
	return "; drop " + p.list(*dead...)
}

func (p *printer) place(place Place) string {
	text := p.name(place.Root)
	for _, turn := range place.Path {
		switch turn.Kind {
		case Field:
			text += fmt.Sprint("+", turn.Offset)
		case Deref:
			text += "*"
		case SliceElement:
			text += "[" + p.name(turn.Index) + "]"
		case ArrayElement:
			text += fmt.Sprintf("[%s of %d]", p.name(turn.Index), turn.Len)
		}
	}
	return text
}

func (p *printer) list(vars ...*rt.Var) string {
	names := make([]string, len(vars))
	for i, v := range vars {
		names[i] = p.name(v)
	}
	return strings.Join(names, ", ")
}

func (p *printer) name(v *rt.Var) string {
	switch {
	case v == nil:
		return ""
	case v.IsShared():
		return constant(v)
	case p.names[v.Offset] == "":
		p.others++
		p.names[v.Offset] = fmt.Sprint("v", p.others)
	}
	return p.names[v.Offset]
}

func constant(v *rt.Var) string {
	switch kind := v.Type.Kind(); {
	case IsScalar(v):
		return fmt.Sprint(abi.Of(ScalarType(kind)).Value(v.Shared))
	case kind == reflect.String:
		return fmt.Sprintf("%q", *abi.At[string](v.Shared))
	case v.Type.Value(v.Shared).IsZero():
		return "zero"
	}
	return "<" + v.Type.Reflect().String() + ">"
}
