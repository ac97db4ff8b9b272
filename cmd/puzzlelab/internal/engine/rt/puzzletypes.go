package rt

// Calls that pass a board or a game's state.
//
// Those values are too large for registers, so only reflect or code that was
// compiled for their types can pass them. A search makes millions of such calls,
// so the commonest signatures are compiled in here.

import (
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/joc10"
	"puzzlelab/puzzles/rama"
)

// typedHook returns the maker of a compiled function of type t that calls a
// closure, or nil if t is not the type of a rule hook.
func typedHook(t reflect.Type) func(*Closure) abi.Ptr {
	switch reflect.Zero(t).Interface().(type) {
	case func(connect4.Board, connect4.Move) bool:
		return hook[connect4.Board, connect4.Move, bool]
	case func(rama.State, int) int:
		return hook[rama.State, int, int]
	case func(rama.State, rama.Cell) rama.Effect:
		return hook[rama.State, rama.Cell, rama.Effect]
	case func(joc10.Visit, int) int:
		return hook[joc10.Visit, int, int]
	}
	return nil
}

func hook[A, B, R any](c *Closure) abi.Ptr {
	return funcWord(func(a A, b B) R {
		f := c.begin()
		*as[A](f, f.Code.Params[0]), *as[B](f, f.Code.Params[1]) = a, b
		f.end()
		return *as[R](f, f.Code.Results[0])
	})
}

// boardCall returns a call of a library function on a board, or nil for a
// signature that is not listed.
//
//go:noinline
func boardCall(fn any, args, results []*Var) Op {
	type board = connect4.Board
	if results == nil {
		return nil
	}
	switch fn := fn.(type) {
	case func(board) int:
		return unary(results[0], args[0], fn)
	case func(board) connect4.Player:
		return unary(results[0], args[0], fn)
	case func(board) []int:
		return unary(results[0], args[0], fn)
	case func(board, int) int:
		return func(f *Frame) { *as[int](f, results[0]) = fn(*as[board](f, args[0]), *as[int](f, args[1])) }
	case func(board, int, int) connect4.Player:
		return func(f *Frame) {
			*as[connect4.Player](f, results[0]) = fn(*as[board](f, args[0]), *as[int](f, args[1]), *as[int](f, args[2]))
		}
	case func(board, int) (board, error):
		return func(f *Frame) {
			*as[board](f, results[0]), *as[error](f, results[1]) = fn(*as[board](f, args[0]), *as[int](f, args[1]))
		}
	}
	return nil
}
