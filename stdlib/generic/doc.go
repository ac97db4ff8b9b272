// Package generic holds, in the folders below it, our own implementations of the
// library's generic functions, and here the tests that compare them with the
// real ones.
//
// A generic function has no compiled form that would fit a script's types, so
// the interpreter runs these in its place. Each folder is embedded whole, so:
//
//   - a function has the name and signature of the one it stands for, and the
//     same results, capacities and panics;
//   - every function, helpers too, is generic, but for those of stdlib.RunsAsSource,
//     and there are no package-level variables;
//   - only importable packages and native are imported.
//
// Package native is the exception: it is compiled, and does the loops that
// would be slow to interpret.
package generic
