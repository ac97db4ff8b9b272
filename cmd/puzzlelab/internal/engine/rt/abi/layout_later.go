//go:build go1.28

package abi

// This file fails to compile on purpose, and the compiler's error quotes the
// text below. With a layout that is only guessed, the build would succeed and
// scripts would corrupt memory. docs/testing.md says how to add a release.

const _ int = "puzzlelab needs Go 1.26 or 1.27: set GOTOOLCHAIN=go1.27.3"

type mapPart struct{} // so that the error above is the only one
