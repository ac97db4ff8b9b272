package check

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
)

// An Error is a compile error or a refusal, with its place.
type Error struct {
	Pos token.Position
	Msg string
}

// Error returns the error as file:line:col: message.
func (e Error) Error() string {
	if !e.Pos.IsValid() {
		return e.Msg
	}
	return e.Pos.String() + ": " + e.Msg
}

// Errors is everything that is wrong with a program or a cell, in source order.
type Errors []Error

// Error returns the errors, one on a line.
func (list Errors) Error() string {
	lines := make([]string, len(list))
	for i, e := range list {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// err returns the list sorted and without repeats, or nil if it is empty.
func (list Errors) err() error {
	if len(list) == 0 {
		return nil
	}
	slices.SortStableFunc(list, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename, b.Pos.Filename), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	return slices.Compact(list)
}
