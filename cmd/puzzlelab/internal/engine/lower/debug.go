package lower

import (
	"go/token"
	"go/types"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

// ScopeAt returns the innermost block of the user's code that holds pos, with its
// package, or nil.
func (p *Program) ScopeAt(pos token.Pos) (pkg *types.Package, block *types.Scope) {
	p.mu.Lock()
	defer p.mu.Unlock()
	size := func(s *types.Scope) token.Pos { return s.End() - s.Pos() }
	for _, candidate := range p.ssa.AllPackages() {
		if !check.IsUsers(candidate.Pkg) {
			continue
		}
		// A cell's file has no extent, and its body spans its functions too.
		for file := range candidate.Pkg.Scope().Children() {
			for fn := range file.Children() {
				if inner := fn.Innermost(pos); inner != nil && (block == nil || size(inner) < size(block)) {
					pkg, block = candidate.Pkg, inner
				}
			}
		}
	}
	return pkg, block
}

// RealType returns the run-time type of t.
func (p *Program) RealType(t types.Type) reflect.Type {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.types.of(t)
}
