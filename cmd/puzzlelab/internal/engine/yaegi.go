package engine

import (
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/traefik/yaegi/interp"

	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// compile hands one lowered function to yaegi.
//
// Each function gets an interpreter of its own. That takes some microseconds,
// and spares us all that can go wrong in one that lives long: a failed Eval
// damages earlier definitions, and an Eval races with running goroutines.
func compile(source lower.Source) (func() (abi.Handler, []reflect.Value), error) {
	// yaegi logs each frame that a panic passes. The runtime keeps a better trace.
	yaegi := interp.New(interp.Options{Stderr: io.Discard})
	err := yaegi.Use(interp.Exports{
		"rt/rt":                          source.Symbols,
		"github.com/traefik/yaegi/yaegi": {"convert": reflect.ValueOf(convertHook)},
	})
	if err == nil {
		_, err = yaegi.Eval(source.Text)
	}
	if err != nil {
		return nil, err
	}
	handler := abi.HandlerOf(yaegi.Symbols("main")["main"]["Start"])
	start := func() (abi.Handler, []reflect.Value) {
		// The results that yaegi returns are the start of its frame, which goes
		// on with the variables in the order of their declarations.
		frame := handler(nil)
		return abi.HandlerOf(frame[0]), frame[1 : 1+len(source.Vars)]
	}
	_, vars := start()
	if !slices.EqualFunc(vars, source.Vars, func(v reflect.Value, t reflect.Type) bool { return v.Type() == t }) {
		return nil, fmt.Errorf("yaegi has not laid out the variables as %v", source.Vars)
	}
	return start, nil
}

// convertHook is asked by yaegi about each conversion. Lowered code has only one.
func convertHook(_, _ reflect.Type) func(src, dst reflect.Value) { return rt.RunStep }
