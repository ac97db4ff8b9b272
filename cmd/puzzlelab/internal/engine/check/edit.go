package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// An edit is the changes that a cell makes to a scope, until they are committed.
type edit struct {
	*Scope
	changed  map[string]*decl // what is to be checked; nil for a name that loses its meaning
	fresh    map[string]bool  // declared by this cell, whose errors are therefore the cell's
	spread   map[string]bool  // names whose users are in changed
	problems []problem
	pins     []pin

	// These hide the scope's own.
	imports     map[string]string
	dotted      []string
	versions    map[string]typeVersion
	generations map[*types.TypeName]int
}

func (s *Scope) newEdit() *edit {
	return &edit{
		Scope: s, changed: map[string]*decl{}, fresh: map[string]bool{}, spread: map[string]bool{},
		imports: maps.Clone(s.imports), dotted: s.dotted,
		versions: map[string]typeVersion{}, generations: map[*types.TypeName]int{},
	}
}

func (e *edit) lookup(name string) *decl {
	if d, ok := e.changed[name]; ok {
		return d
	}
	return e.decls[name]
}

// declare gives a name a new declaration from this cell.
func (e *edit) declare(d *decl) {
	if old := e.lookup(d.name); old != nil {
		for _, literal := range old.literals {
			e.restore(literal.name, literal)
		}
	}
	e.serial++
	d.serial = e.serial
	e.changed[d.name], e.fresh[d.name] = d, true
}

// restore gives a name an earlier declaration, or none.
func (e *edit) restore(name string, d *decl) {
	e.changed[name] = nil
	if d != nil {
		again := *d
		e.changed[name] = &again
	}
}

// recheck adds an older declaration to what is checked.
func (e *edit) recheck(name string) {
	if _, ok := e.changed[name]; !ok && e.decls[name] != nil {
		e.restore(name, e.decls[name])
	}
}

// checkDeclarations checks all that has changed as one package, with or
// without the functions' bodies. Older declarations that fail are marked as
// broken and left out. It returns nil if there is nothing to check.
func (e *edit) checkDeclarations(bodies bool) (*Unit, error) {
	e.spreadChanges()
	var decls []*decl
	for _, d := range inOrder(e.changed) {
		d.broken = nil
		if bodies || d.literal == nil {
			decls = append(decls, d)
		}
	}
	for len(decls) > 0 {
		pkg := e.newAssembly()
		pkg.addAll(decls, bodies)
		unit, problems := pkg.check()
		// An anonymous interface that contains itself has no end to compare.
		if !slices.ContainsFunc(problems, isEndless) && e.assignGenerations(unit, decls) {
			continue // variables of a changed type keep the old one
		}
		if failed := e.blameOlder(decls, problems); len(failed) > 0 {
			decls = slices.DeleteFunc(decls, func(d *decl) bool { return failed[d] })
			continue
		}
		if err := e.errors(problems).err(); err != nil {
			return nil, err
		}
		for _, d := range decls {
			d.object = pkg.objectOf(d, unit)
			if bodies {
				e.noteUses(d, unit)
			}
			if fn, ok := d.object.(*types.Func); ok && bodies && d.function != nil && !isGeneric(fn) {
				d.literals = e.literalsIn(d.function, unit)
			}
		}
		return unit, nil
	}
	return nil, nil
}

func isGeneric(fn *types.Func) bool {
	return fn.Signature().TypeParams().Len()+fn.Signature().RecvTypeParams().Len() > 0
}

// blameOlder finds the older declarations that have errors, and those that use
// them. It marks them as broken, but for variables, which keep their old types.
func (e *edit) blameOlder(decls []*decl, problems []problem) map[*decl]bool {
	failed := map[*decl]bool{}
	older := slices.DeleteFunc(slices.Clone(decls), func(d *decl) bool { return e.fresh[d.name] })
	var queue []*decl
	fail := func(d *decl, cause error) {
		if !failed[d] {
			failed[d] = true
			if d.variable == nil {
				d.broken, queue = cause, append(queue, d)
			}
		}
	}
	for _, p := range problems {
		for _, d := range older {
			if d.contains(p.pos) {
				fail(d, e.errors([]problem{p})[0])
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for user := range e.users[queue[0].name] {
			if d := e.changed[user]; d != nil && !e.fresh[user] && d.variable == nil && slices.Contains(d.uses, queue[0].name) {
				fail(d, fmt.Errorf("it uses %s", queue[0].name))
			}
		}
	}
	return failed
}

// noteUses records the names that d depends on. It also ties d to the packages
// that it uses, whatever their names come to mean later.
func (e *edit) noteUses(d *decl, unit *Unit) {
	d.uses = nil
	for _, t := range d.spelled() {
		d.uses = append(d.uses, e.cellTypesIn(t)...)
	}
	for _, node := range d.nodes() {
		for n := range ast.Preorder(node) {
			id, _ := n.(*ast.Ident)
			switch obj := unit.Info.Uses[id].(type) {
			case nil:
			case *types.Builtin:
				d.uses = append(d.uses, builtinUse(obj.Name()))
			case *types.PkgName:
				e.pins = append(e.pins, pin{id, obj.Imported().Path()})
			default:
				if obj.Pkg() != nil && obj.Pkg().Path() == MainPath && obj.Parent() == obj.Pkg().Scope() {
					d.uses = append(d.uses, PlainName(obj.Name()))
				}
			}
		}
	}
	slices.Sort(d.uses)
	d.uses = slices.Compact(d.uses)
}

// builtinUse stands for a built-in among a declaration's uses. A function may
// take its place in older code, but a variable called max should not break that.
func builtinUse(name string) string { return mark + "builtin " + name }

// A pin ties an identifier to a package.
type pin struct {
	id   *ast.Ident
	path string
}

// commit makes the changes the scope's, and completes the plan.
func (e *edit) commit(plan *Plan) error {
	for _, unit := range plan.Units {
		if err := e.checker.redirectGenerics(unit); err != nil {
			return err
		}
	}
	maps.Copy(e.Scope.generations, e.generations) // of every check, since variables get their types from an early one
	for _, d := range inOrder(e.changed) {
		if old := e.decls[d.name]; d.broken != nil && old != nil && old.broken == nil {
			e.report(d, old, plan)
		}
		if old := e.decls[d.name]; d.broken == nil && old != nil && old.broken != nil {
			plan.Mended = append(plan.Mended, old.complaint().Error())
		}
		if d.broken != nil { // it may check again when any name in it is defined
			d.uses = append(slices.Clone(d.uses), d.identifiers()...)
		}
		for _, name := range d.uses {
			if e.users[name] == nil {
				e.users[name] = map[string]bool{}
			}
			e.users[name][d.name] = true
		}
	}
	for name, d := range e.changed {
		if version, was := e.history[name]; was && !d.definesType() { // its methods are gone, so it can never be the same again
			e.versions[name] = typeVersion{generation: version.generation}
		}
		if e.decls[name] = d; d == nil {
			delete(e.decls, name)
		}
	}
	for _, p := range e.pins {
		p.id.Name = PlainName(p.id.Name) + mark + p.path
	}
	e.Scope.imports, e.Scope.dotted = e.imports, e.dotted
	maps.Copy(e.history, e.versions)
	return nil
}

// report tells of a declaration that this edit has broken.
func (e *edit) report(d, old *decl, plan *Plan) {
	if d.literal != nil { // no note: nothing may hold it any longer
		plan.Broken = append(plan.Broken, Breakage{Literal: d.pos, Err: d.complaint()})
		return
	}
	plan.Notes = append(plan.Notes, d.complaint().Error())
	version, rechecked := e.versions[d.receiver()]
	if fn, ok := old.object.(*types.Func); ok && (!rechecked || version.generation == e.history[d.receiver()].generation) {
		plan.Broken = append(plan.Broken, Breakage{Func: fn, Err: d.complaint()})
	}
}
