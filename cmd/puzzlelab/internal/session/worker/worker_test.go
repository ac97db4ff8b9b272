package worker

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib"
)

func TestIsBeingRead(t *testing.T) {
	r, w, err := inputPipe()
	if err != nil {
		t.Fatal(err)
	}
	if isBeingRead(r) {
		t.Fatal("an idle pipe seems to be read: os.File has changed in this version of Go")
	}
	read := make(chan error)
	go func() {
		_, err := r.Read(make([]byte, 1))
		read <- err
	}()
	for start := time.Now(); !isBeingRead(r); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("a waiting reader is not seen: os.File has changed in this version of Go")
		}
	}
	_, err = w.WriteString("x")
	if err := errors.Join(err, <-read); err != nil || isBeingRead(r) {
		t.Errorf("after the read: error %v, still read %v", err, isBeingRead(r))
	}
	if err := errors.Join(r.Close(), w.Close()); err != nil {
		t.Error(err)
	}
}

func TestInputWorksWithoutTheFileLock(t *testing.T) {
	for _, path := range [][]string{{"pfd", "moved", "state"}, {"pfd", "fdmu"}, {"name", "state"}} {
		if index := uint64Field(reflect.TypeFor[os.File](), path...); index != nil {
			t.Errorf("the path %v leads to the field %v", path, index)
		}
	}
	lookUp, stdin := fileLockIndex, os.Stdin
	defer func() { fileLockIndex, os.Stdin = lookUp, stdin }()
	fileLockIndex = func() []int { return nil }

	in, err := newInput(func() {})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	in.begin(&job{Job: new(wire.Job), ctx: ctx})
	in.give([]byte("7\n"))
	var n int
	if _, err := fmt.Fscanln(in, &n); err != nil || n != 7 {
		t.Errorf("an overridden read gives %d, %v", n, err)
	}
	if in.pipe != nil {
		t.Error("the pipe is open, so a reader of it would wait for ever")
	}
	var recording wire.Recording
	in.end(&recording)
	if string(recording.Input) != "7\n" {
		t.Errorf("recorded %q", recording.Input)
	}
}

// original returns the type of the function or method that an override names.
func original(key string) reflect.Type {
	dot := strings.LastIndexByte(key, '.')
	owner, name := key[:dot], key[dot+1:]
	if receiver, ok := strings.CutPrefix(strings.TrimSuffix(owner, ")"), "(*"); ok {
		path, typeName, _ := strings.Cut(receiver, ".")
		method, _ := reflect.PointerTo(stdlib.Lookup(path).Types[typeName]).MethodByName(name)
		return method.Type
	}
	if symbols := stdlib.Lookup(owner); symbols != nil && symbols.Funcs[name].IsValid() {
		return symbols.Funcs[name].Type()
	}
	return nil
}

// The engine ignores an override of nothing, so a slip in a key would be silent.
func TestOverridesMatchTheLibrary(t *testing.T) {
	for key, f := range new(worker).overrides() {
		want, got := original(key), reflect.TypeOf(f)
		if want == nil {
			t.Errorf("%s overrides nothing", key)
			continue
		}
		in := slices.Collect(got.Ins())
		if len(in) > want.NumIn() && in[0] == reflect.TypeFor[context.Context]() {
			in = in[1:]
		}
		if reflect.FuncOf(in, slices.Collect(got.Outs()), got.IsVariadic()) != want {
			t.Errorf("%s is overridden by %v, want %v", key, got, want)
		}
	}
}

func TestEveryRandomFunctionIsSeeded(t *testing.T) {
	overrides := new(randomness).overrides()
	for _, path := range []string{"math/rand", "math/rand/v2"} {
		for name := range maps.Keys(stdlib.Lookup(path).Funcs) {
			if overrides[path+"."+name] == nil && !slices.Contains([]string{"New", "NewZipf", "Seed"}, name) {
				t.Errorf("%s.%s would not repeat on replay", path, name)
			}
		}
	}
}
