package engine

// Running Go in a call that is stopped, or that has failed.

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// An Inspector looks into the calls of a session or a program. No cell may be
// checked while it does.
type Inspector struct {
	checker *check.Checker
	cells   *check.Scope // nil for a program
	machine *rt.Machine
	program *lower.Program

	checking sync.Mutex // conditions are compiled on the script's goroutines
}

// Inspector returns an inspector of the session's calls.
func (e *Engine) Inspector() *Inspector {
	return &Inspector{checker: e.scope.Checker(), cells: e.scope, machine: e.machine, program: e.program}
}

// Inspector returns the inspector of the program's calls, for use once it has begun to run.
func (p *Program) Inspector() *Inspector { return p.inspector }

// OfProgram reports whether the calls are a program's, and not a session's.
func (in *Inspector) OfProgram() bool { return in.cells == nil }

// Files returns the files of the user's packages.
func (in *Inspector) Files() []Cell {
	in.checking.Lock()
	defer in.checking.Unlock()
	return in.checker.Files()
}

// Column returns the column of a position, in bytes from 1.
func (in *Inspector) Column(pos token.Pos) int { return in.checker.Fset.Position(pos).Column }

// Do is as [Engine.Do], for use while the calls are stopped.
func (in *Inspector) Do(ctx context.Context, f func()) error {
	if failure := in.machine.RunAside(ctx, f); failure != nil {
		return failure
	}
	return nil
}

// Globals returns the variables of the package that holds pos. In a session they
// are those of the cells, unless pos is in a package that a cell has imported.
func (in *Inspector) Globals(pos token.Pos) (variables []rt.Variable) {
	add := func(obj types.Object, mustBeDefined bool) {
		v, ok := obj.(*types.Var)
		if ok && v.Name() != "_" && check.PlainName(v.Name()) != "" && (!mustBeDefined || in.program.Definitions(v) > 0) {
			variables = append(variables, rt.Variable{Name: check.PlainName(v.Name()), Type: v.Type(), Value: in.program.Global(v).Value()})
		}
	}
	switch pkg, _ := in.program.ScopeAt(pos); {
	case in.isCells(pkg):
		for _, d := range in.cells.Decls() {
			add(d.Object, true)
		}
	case pkg != nil:
		for _, name := range pkg.Scope().Names() {
			add(pkg.Scope().Lookup(name), false)
		}
	}
	return variables
}

func (in *Inspector) isCells(pkg *types.Package) bool {
	return in.cells != nil && !check.IsImported(pkg)
}

// A Place is what the names mean at one point of a call.
type Place struct {
	in        *Inspector
	scope     *check.Scope
	variables []*types.Var
	outside   []*types.Var // those of enclosing functions, which this one has not captured
}

// At returns the place that a call has reached.
func (in *Inspector) At(call rt.Activation) *Place {
	in.checking.Lock()
	defer in.checking.Unlock()
	p := &Place{in: in, scope: in.cells}
	pkg, block := in.program.ScopeAt(call.Pos)
	if pkg == nil {
		pkg = types.NewPackage(check.MainPath, "main")
	}
	var objects []types.Object
	file := types.NewScope(nil, token.NoPos, token.NoPos, "")
	if block != nil {
		objects, file = declaredInBlocks(block, call.Pos, pkg)
	}
	for i, obj := range objects {
		if _, ok := obj.(*types.Var); ok {
			p.outside = append(p.outside, types.NewVar(obj.Pos(), pkg, obj.Name(), obj.Type()))
			objects[i] = p.outside[len(p.outside)-1]
		}
	}
	for _, name := range call.TypeParams {
		objects = slices.Insert(objects, 0, types.Object(name))
	}
	for _, v := range call.Variables {
		p.variables = append(p.variables, types.NewVar(token.NoPos, pkg, v.Name, v.Type))
		objects = append(objects, p.variables[len(p.variables)-1])
	}
	if !in.isCells(pkg) {
		p.scope = in.checker.ScopeOf(pkg, file)
	}
	p.scope = p.scope.With(objects)
	return p
}

// declaredInBlocks returns what the blocks round pos have declared by then, and the
// scope of their file. The types of a generic function are left out, since they
// differ from one instance to the next.
func declaredInBlocks(block *types.Scope, pos token.Pos, pkg *types.Package) (objects []types.Object, file *types.Scope) {
	generic := false
	for file = block; file.Parent() != pkg.Scope(); file = file.Parent() {
		for _, name := range file.Names() {
			obj := file.Lookup(name)
			_, isParameter := obj.Type().(*types.TypeParam)
			generic = generic || isParameter
			if _, visible := block.LookupParent(name, pos); visible == obj && check.PlainName(name) == name {
				objects = append(objects, obj)
			}
		}
	}
	return slices.DeleteFunc(objects, func(obj types.Object) bool {
		_, isType := obj.(*types.TypeName)
		return isType && generic
	}), file
}

// Assist calls f with the place's scope, to complete or describe names in it.
func (p *Place) Assist(f func(*check.Scope)) {
	p.in.checking.Lock()
	defer p.in.checking.Unlock()
	f(p.scope)
}

// A Question is Go that can be run at one place, any number of times.
type Question struct {
	*check.Question
	in *Inspector
	fn reflect.Value
}

// Compile checks Go for the place. Its error is ready to print.
func (p *Place) Compile(c Cell) (q *Question, err error) {
	p.in.checking.Lock()
	defer p.in.checking.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			q, err = nil, rt.Faulted(cause)
		}
	}()
	checked, err := p.scope.Question(c, slices.Concat(p.variables, p.outside))
	if errs, ok := errors.AsType[check.Errors](err); ok {
		return nil, errors.New(assist.Explain(p.scope, c.Name, c.Line, c.Source, errs))
	} else if err != nil {
		return nil, err
	}
	for _, v := range checked.Uses {
		if slices.Contains(p.outside, v) {
			return nil, fmt.Errorf("%s is not kept by this call; if it belongs to a function round this one, :up leads there", v.Name())
		}
	}
	program := p.in.program
	program.Add(checked.Unit)
	return &Question{checked, p.in, program.FuncValue(checked.Func)(program.RealType(checked.Func.Type()))}, nil
}

// An Answer is what came of a [Question].
type Answer struct {
	Defined []rt.Variable
	Values  []reflect.Value
}

// Run runs the question on the variables of a call that is at the question's place.
func (q *Question) Run(ctx context.Context, variables []rt.Variable) (answer Answer, err error) {
	args := make([]reflect.Value, len(q.Uses))
	for i, used := range q.Uses {
		var value reflect.Value
		for _, v := range variables {
			if v.Name == used.Name() {
				value = v.Value // a later one hides an earlier
			}
		}
		if !value.IsValid() {
			return answer, fmt.Errorf("the value of %s is no longer known; :debug CODE keeps every variable", used.Name())
		}
		if !value.CanAddr() {
			copied := reflect.New(value.Type()).Elem()
			copied.Set(value)
			value = copied
		}
		// The type may have been made anew since, with the same layout.
		args[i] = reflect.NewAt(q.fn.Type().In(i).Elem(), value.Addr().UnsafePointer())
	}
	returned := make(chan []any, 1)
	if err := q.in.Do(ctx, func() { returned <- q.fn.Call(args)[0].Interface().([]any) }); err != nil {
		return answer, err
	}
	for i, pointer := range <-returned {
		value := reflect.ValueOf(pointer).Elem()
		if i < len(q.Defines) {
			answer.Defined = append(answer.Defined, rt.Variable{Name: q.Defines[i].Name(), Type: q.Defines[i].Type(), Value: value})
		} else {
			answer.Values = append(answer.Values, value)
		}
	}
	return answer, nil
}
