package stress

import (
	"context"
	"crypto/sha256"

	"puzzlelab/puzzles/task"
)

// maxShrinkTries bounds the runs of a solution during one Shrink.
const maxShrinkTries = 2000

// Shrink returns a failure of the same kind as f on the smallest valid input
// that it can find. When ctx ends, it returns the smallest so far.
func Shrink(ctx context.Context, jury task.Jury, f Failure, try Try) Failure {
	seen := map[[sha256.Size]byte]bool{sha256.Sum256([]byte(f.Input)): true}
	tries := 0
	fails := func(candidate string) *Failure {
		key := sha256.Sum256([]byte(candidate))
		if seen[key] {
			return nil
		}
		seen[key] = true
		if _, err := jury.Validate(candidate); err != nil {
			return nil
		}
		tries++
		// An input that cannot be judged is of no use, and f stands without it.
		if smaller, err := try(ctx, candidate); err == nil && smaller != nil && smaller.Kind == f.Kind {
			return smaller
		}
		return nil
	}
	for shrank := true; shrank; {
		shrank = false
		// After a success the walk goes on from the same place: the edits
		// before it have just failed, and get their next chance a round later.
		for edits, i := jury.Shrink(f.Input), 0; i < len(edits); {
			if tries >= maxShrinkTries || ctx.Err() != nil {
				return f
			}
			if smaller := fails(edits[i]()); smaller != nil {
				f, shrank = *smaller, true
				edits = jury.Shrink(f.Input)
			} else {
				i++
			}
		}
	}
	return f
}
