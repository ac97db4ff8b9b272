package check

// go/types does not export the codes of its errors, so they are told apart by
// their text. The rules of cells depend on the ones in this file, and
// TestMessagesAreRecognised fails if a release of Go rewords one.

import "strings"

func isUnusedVariable(p problem) bool { return strings.Contains(p.msg, "declared and not used") }

func isUnusedValue(p problem) bool { return strings.HasSuffix(p.msg, " is not used") }

func isFailedImport(p problem) bool { return strings.HasPrefix(p.msg, "could not import") }

// isFurtherPlace reports whether p only adds a position to the error before it.
func isFurtherPlace(p problem) bool { return strings.HasPrefix(p.msg, "\t") }

// isUnkeyedPrivateField recognises the one place where go/types tells packages
// apart by more than their path: it refuses Pos{1, 2} if the fields are
// unexported and Pos is from another cell.
func isUnkeyedPrivateField(p problem) bool {
	return strings.HasPrefix(p.msg, "implicit assignment to unexported field")
}

func isWrongValueCount(p problem) bool { return strings.Contains(p.msg, " values in struct literal") }

func isUninstantiated(p problem) bool {
	return strings.HasPrefix(p.msg, "cannot use generic function")
}

// isGenericMethod recognises the error of Go 1.26's parser, and that of a later
// type checker which is told to keep to Go 1.26.
func isGenericMethod(p problem) bool {
	return p.msg == "method must have no type parameters" || strings.HasPrefix(p.msg, "generic method requires")
}
