package check

import (
	"maps"
	"slices"
)

// addDependents adds to the edit every older declaration that depends on what
// has changed, however indirectly.
func (e *edit) addDependents() {
	for _, name := range slices.Collect(maps.Keys(e.changed)) {
		if !e.fresh[name] || !e.keepsItsType(e.changed[name]) {
			e.addWithUsers(name)
		}
	}
}

// keepsItsType reports whether d is a variable or function with the same type as
// the one that it replaces. Its users then need no new check: at run time they
// find it by name and type.
func (e *edit) keepsItsType(d *decl) bool {
	if d == nil {
		return false
	}
	old := e.decls[d.name]
	switch {
	case old == nil || old.broken != nil:
		return false
	case d.variable != nil:
		return old.variable != nil && e.key(old.variable) == e.key(d.variable)
	}
	return d.signature != "" && d.signature == old.signature
}

// addWithUsers adds a name's declaration to the edit, then those that use it, and
// so on. It does not ask keepsItsType: a function that is reached from a changed
// type may have a new signature even though its text is the same.
func (e *edit) addWithUsers(name string) {
	if e.visited[name] {
		return
	}
	e.visited[name] = true
	e.recheck(name)
	d := e.changed[name]
	if d != nil && d.receiver() != "" {
		if !e.fresh[name] && !e.keepsReceiver(d) {
			e.changed[name] = nil // its type is gone, so the method goes too
		}
		if e.lookup(d.receiver()) != nil {
			e.addWithUsers(d.receiver()) // go/types checks a type and its methods only together
		}
	}
	uses := []string{name}
	if d != nil && d.function != nil {
		uses = append(uses, builtinUse(name))
	}
	for _, use := range uses {
		for user := range e.users[use] {
			if old := e.decls[user]; old != nil && slices.Contains(old.uses, use) {
				e.addWithUsers(user)
			}
		}
	}
}

// keepsReceiver reports whether a method's receiver still names its type.
func (e *edit) keepsReceiver(method *decl) bool {
	receiver := e.lookup(method.receiver())
	return receiver.definesType() && e.receiverName(method.function.Recv) == receiver.name
}

// definesType reports whether d, which may be nil, declares a type that is no alias.
func (d *decl) definesType() bool {
	return d != nil && d.typeSpec != nil && !d.typeSpec.Assign.IsValid()
}
