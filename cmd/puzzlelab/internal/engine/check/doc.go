// Package check turns the text of a program, or of a session's cells, into
// type-checked packages, and refuses what puzzlelab cannot run.
//
// A program is simple: [Checker.Program] gives it to go/types as it is. The rest
// of this comment is about cells, where any name may be defined again.
//
// # One package for each cell
//
// go/types cannot change a package that it has checked. So a [Scope] keeps the
// newest declaration of every name, with its syntax and the names that it uses,
// and [Scope.Add] builds a new package for each cell (assembly.go). That package
// holds the cell's own declarations. Older objects that they mention are put
// into its scope ready-made, and are not checked again.
//
// # Redefinition
//
// When a cell gives a name a new meaning, the older declarations that use the
// name may now mean something else too. They are copied into the new package and
// checked with it, and so are those that use them (dependents.go). Take:
//
//	[1] func cost() int { return 1 }
//	[2] func total() int { return cost() + 1 }
//	[3] func cost() int { return 5 }
//	[4] func cost() string { return "five" }
//	[5] func cost() int { return 6 }
//
// Cell 3 keeps the signature, so its package holds cost alone: at run time total
// finds cost by name and signature, and gets the new body. Cell 4 changes the
// signature, so its package holds cost and total. Now total has an error. That is
// not the fault of cell 4, so total is marked as broken and left out, the package
// is checked again, and the cell succeeds with a note. Cell 5 brings total in once
// more, and this time it passes.
//
// All of this is worked out in an edit (edit.go), which lies over the Scope and
// is committed only if the cell's own code has no error.
//
// # Types
//
// Each check makes new go/types objects, even for a type that has not changed.
// So a type's identity is its name and its generation, a number that goes up
// when its definition changes (generations.go). Functions and methods move to the
// new generation. A variable keeps the generation of the value that it holds.
//
// # Statements
//
// A cell's statements become the body of one function, and the variables that
// they define become package-level (body.go). The result of Add is a [Plan]: the
// packages to load, the function to run, and the notes to show. If the function
// stops early, [Scope.Undo] takes back the variables that it did not reach.
package check
