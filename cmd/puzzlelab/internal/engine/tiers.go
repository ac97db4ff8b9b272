package engine

import (
	"os"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/vm"
	"puzzlelab/cmd/puzzlelab/internal/engine/yaegi"
)

// hotAfter is how many calls and rounds of its loops a function makes in yaegi.
// Compiling it for the VM takes about as long as that many.
const hotAfter = 100

// TierVariable names the environment variable with which tests choose where code
// runs, so that both tiers and the move between them meet every program.
const TierVariable = "PUZZLELAB_TIER"

// Tiers has its values, each with what then stands for hotAfter.
var Tiers = map[string]int64{"yaegi": yaegi.Never, "vm": 0, "eager": 2}

// compile makes a listing runnable.
func compile(list *listing.Listing) {
	limit, chosen := Tiers[os.Getenv(TierVariable)]
	if !chosen {
		limit = hotAfter
	}
	list.Code.Body = yaegi.New(list, limit)
	if list.Code.Deferred != nil {
		list.Code.Recover = vm.Fragment(list, list.Recover)
	}
}
