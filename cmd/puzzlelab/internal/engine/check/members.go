package check

import (
	"fmt"
	"go/types"

	"puzzlelab/stdlib"
)

// refuseMembers lists the uses of the library's fields and methods that we do not run.
func refuseMembers(unit *Unit) []problem {
	var problems []problem
	for id, obj := range unit.Info.Uses {
		if !IsLibrary(obj.Pkg()) || obj.Parent() != nil {
			continue
		}
		if name, wayRound, refused := stdlib.MemberRefusal(obj); refused {
			problems = append(problems, problem{id.Pos(), fmt.Sprintf("not supported: %s.%s; %s", obj.Pkg().Name(), name, wayRound)})
		}
	}
	return problems
}

// isNeverCalled reports whether m is the unexported method of testing.TB, which
// only marks the interface. So a script's type can embed a testing.TB.
func isNeverCalled(m *types.Func) bool { return m.Pkg().Path() == "testing" }
