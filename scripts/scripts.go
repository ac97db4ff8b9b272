// Package scripts holds the built-in scripts and lessons.
//
// Each script is a whole Go program that both "puzzlelab run" and "go run"
// accept.
package scripts

import (
	"embed"
	"io/fs"
)

//go:embed */*
var files embed.FS

// FS returns the built-in files: a folder for each puzzle, and lessons.
func FS() fs.FS { return files }
