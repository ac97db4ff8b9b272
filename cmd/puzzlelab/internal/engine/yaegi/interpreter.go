package yaegi

import (
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/traefik/yaegi/interp"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A starter makes the variables for one call, and the function that runs the body on them.
type starter func() (body abi.Handler, vars []reflect.Value)

// compile hands one function to yaegi.
//
// Each function gets an interpreter of its own. That takes some microseconds,
// and spares us all that can go wrong in one that lives long: a failed Eval
// damages earlier definitions, and an Eval races with running goroutines.
func compile(source source) (starter, error) {
	// yaegi logs each frame that a panic passes. The runtime keeps a better trace.
	yaegi := interp.New(interp.Options{Stderr: io.Discard})
	err := yaegi.Use(interp.Exports{
		"rt/rt":                          source.symbols,
		"github.com/traefik/yaegi/yaegi": {"convert": reflect.ValueOf(convertHook)},
	})
	if err == nil {
		_, err = yaegi.Eval(source.text)
	}
	if err != nil {
		return nil, err
	}
	handler := abi.HandlerOf(yaegi.Symbols("main")["main"]["Start"])
	start := func() (abi.Handler, []reflect.Value) {
		// The results that yaegi returns are the start of its frame, which goes
		// on with the variables in the order of their declarations.
		frame := handler(nil)
		return abi.HandlerOf(frame[0]), frame[1 : 1+len(source.vars)]
	}
	_, vars := start()
	if !slices.EqualFunc(vars, source.vars, func(v reflect.Value, t reflect.Type) bool { return v.Type() == t }) {
		return nil, fmt.Errorf("yaegi has not laid out the variables as %v", source.vars)
	}
	return start, nil
}

// convertHook is asked by yaegi about each conversion. The text has only one.
func convertHook(_, _ reflect.Type) func(src, dst reflect.Value) { return runStep }
