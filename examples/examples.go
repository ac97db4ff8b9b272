// Package examples holds the built-in cases and notebooks, and finds the cases
// of any folder.
//
// A case is an input NAME.in with its answer in NAME.ok, NAME.ans or NAME.out.
// The answer under another preset of the rules is in NAME.PRESET.out.
package examples

import (
	"embed"
	"io/fs"
)

//go:embed */*
var files embed.FS

// FS returns the built-in files: a folder for each puzzle, and notebooks.
func FS() fs.FS { return files }
