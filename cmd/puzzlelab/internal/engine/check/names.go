package check

import (
	"strings"
)

// Names that cells are rewritten with. They hold characters that no identifier
// can, so they never collide with the user's.
const (
	// mark starts a name of our own, or a suffix that tells apart several
	// things which the user has called by one name.
	mark = "·"

	// CellBody is the function that holds a cell's statements.
	CellBody = mark + "cell"

	// AddressPrefix starts the name of a pointer variable that says where the
	// variable of the remaining name is stored.
	AddressPrefix = "&"
)

// PlainName returns the part of a name that the user wrote, which may be none.
func PlainName(name string) string {
	plain, _, _ := strings.Cut(name, mark)
	return plain
}
