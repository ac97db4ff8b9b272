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
	fresh    map[string]bool  // names that this cell declares; an error in one fails the cell
	visited  map[string]bool  // names whose dependents have been added to changed
	problems []problem
	pins     []pin

	// These take the place of the Scope's fields of the same name, or add to them.
	imports     map[string]string
	dotted      []string
	roots       map[string]string
	versions    map[string]typeVersion
	generations map[*types.TypeName]int
	reassigned  map[string][]string
}

func (s *Scope) newEdit() *edit {
	return &edit{
		Scope: s, changed: map[string]*decl{}, fresh: map[string]bool{}, visited: map[string]bool{},
		imports: maps.Clone(s.imports), dotted: s.dotted, roots: map[string]string{},
		versions: map[string]typeVersion{}, generations: map[*types.TypeName]int{}, reassigned: map[string][]string{},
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
	e.addDependents()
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
		// Comparing an anonymous interface that contains itself would never end.
		if !slices.ContainsFunc(problems, isEndless) {
			typeChanged := e.assignGenerations(unit, typeNames(decls))
			if typeChanged {
				continue // old variables were given the new type, and must get the old one
			}
		}
		failed := e.markBroken(decls, problems)
		if len(failed) > 0 {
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

func typeNames(decls []*decl) (names []string) {
	for _, d := range decls {
		if d.typeSpec != nil {
			names = append(names, d.name)
		}
	}
	return names
}

func isGeneric(fn *types.Func) bool {
	return fn.Signature().TypeParams().Len()+fn.Signature().RecvTypeParams().Len() > 0
}

// markBroken returns the declarations of earlier cells that now have errors, and
// those that use them. It marks them as broken, except for variables, which stay
// usable with their old types.
func (e *edit) markBroken(decls []*decl, problems []problem) map[*decl]bool {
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

// noteUses records the names that d depends on. It also pins the names of
// packages in d, so that a later variable called sort does not break sort.Ints.
func (e *edit) noteUses(d *decl, unit *Unit) {
	d.uses = nil
	for _, t := range d.implicitTypes() {
		d.uses = append(d.uses, e.usesIn(t)...)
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
				if IsImported(obj.Imported()) {
					d.uses = append(d.uses, importUse(obj.Imported().Path()))
				}
			default:
				if obj.Pkg() != nil && obj.Pkg().Path() == MainPath && obj.Parent() == obj.Pkg().Scope() {
					d.uses = append(d.uses, PlainName(obj.Name()))
				} else if IsImported(obj.Pkg()) {
					d.uses = append(d.uses, importUse(obj.Pkg().Path()))
				}
			}
		}
	}
	slices.Sort(d.uses)
	d.uses = slices.Compact(d.uses)
}

// builtinUse is how a use of a built-in, such as max, is recorded. It differs from
// the plain name because older code should see a new func max, but should not be
// broken by a new variable max.
func builtinUse(name string) string { return mark + "builtin " + name }

// A pin is an identifier that names a package. On commit it is renamed to carry
// the path, so that it means that package in every later check.
type pin struct {
	id   *ast.Ident
	path string
}

// commit writes the changes to the scope, and adds notes on them to the plan.
func (e *edit) commit(plan *Plan) error {
	for _, unit := range plan.Units {
		if err := e.checker.redirectGenerics(unit); err != nil {
			return err
		}
	}
	plan.Packages = e.packagesUsed(plan.Units)
	maps.Copy(e.Scope.roots, e.roots)
	// This includes the types of checks whose units were thrown away: the types of
	// the cell's variables come from one of those.
	maps.Copy(e.Scope.generations, e.generations)
	maps.Copy(e.Scope.reassigned, e.reassigned)
	for _, d := range inOrder(e.changed) {
		if old := e.decls[d.name]; d.broken != nil && old != nil && old.broken == nil {
			e.report(d, old, plan)
		}
		if old := e.decls[d.name]; d.broken == nil && old != nil && old.broken != nil {
			plan.Mended = append(plan.Mended, old.brokenError().Error())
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
		if version, wasType := e.history[name]; wasType && !d.definesType() {
			// The type's methods are gone. Forget its definition, so that entering
			// that again starts a new generation.
			e.versions[name] = typeVersion{generation: version.generation}
		}
		e.decls[name] = d
		if d == nil {
			delete(e.decls, name)
		}
	}
	for _, p := range e.pins {
		p.id.Name = pinnedName(p.id.Name, p.path)
	}
	e.Scope.imports, e.Scope.dotted = e.imports, e.dotted
	maps.Copy(e.history, e.versions)
	return nil
}

// report adds to the plan a declaration that this edit has broken.
func (e *edit) report(d, old *decl, plan *Plan) {
	if d.literal != nil { // no note, since perhaps no func value refers to it any more
		plan.Broken = append(plan.Broken, Breakage{Literal: d.pos, Err: d.brokenError()})
		return
	}
	plan.Notes = append(plan.Notes, d.brokenError().Error())
	version, rechecked := e.versions[d.receiver()]
	if fn, ok := old.object.(*types.Func); ok && (!rechecked || version.generation == e.history[d.receiver()].generation) {
		plan.Broken = append(plan.Broken, Breakage{Func: fn, Err: d.brokenError()})
	}
}
