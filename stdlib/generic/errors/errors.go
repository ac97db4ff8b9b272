// Package errors stands in for the generic function of the standard errors.
package errors

// AsType searches the tree of err, depth first, for an error of type E.
func AsType[E error](err error) (E, bool) {
	var target *E // made once, because As methods may write to it and still decline
	return search(err, &target)
}

func search[E error](err error, target **E) (none E, _ bool) {
	if match, ok := err.(E); ok {
		return match, true
	}
	if custom, ok := err.(interface{ As(any) bool }); ok {
		if *target == nil {
			*target = new(E)
		}
		if custom.As(*target) {
			return **target, true
		}
	}
	switch wrapper := err.(type) {
	case interface{ Unwrap() error }:
		return search(wrapper.Unwrap(), target)
	case interface{ Unwrap() []error }:
		for _, branch := range wrapper.Unwrap() {
			if match, ok := search(branch, target); ok {
				return match, true
			}
		}
	}
	return none, false
}
