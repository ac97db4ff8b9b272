package check

import (
	"maps"
	"slices"
)

// spreadChanges adds to the edit every older declaration that depends on what
// has changed, however indirectly.
func (e *edit) spreadChanges() {
	for _, name := range slices.Collect(maps.Keys(e.changed)) {
		if !e.fresh[name] || !e.servesAsBefore(e.changed[name]) {
			e.spreadFrom(name)
		}
	}
}

// servesAsBefore reports whether the users of a name need no new check, since
// the runtime will lead them to the new declaration.
func (e *edit) servesAsBefore(d *decl) bool {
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

// spreadFrom adds a name and its users. That holds for a function that this
// cell declares with the old signature too, if a type in it has changed.
func (e *edit) spreadFrom(name string) {
	if e.spread[name] {
		return
	}
	e.spread[name] = true
	e.recheck(name)
	d := e.changed[name]
	if d != nil && d.receiver() != "" {
		if !e.fresh[name] && !e.keepsReceiver(d) {
			e.changed[name] = nil // a method goes with its type
		}
		if e.lookup(d.receiver()) != nil {
			e.spreadFrom(d.receiver()) // go/types checks a type and its methods only together
		}
	}
	uses := []string{name}
	if d != nil && d.function != nil {
		uses = append(uses, builtinUse(name))
	}
	for _, use := range uses {
		for user := range e.users[use] {
			if old := e.decls[user]; old != nil && slices.Contains(old.uses, use) {
				e.spreadFrom(user)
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
