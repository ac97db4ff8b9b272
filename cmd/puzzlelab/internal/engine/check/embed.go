package check

// Variables with a //go:embed line.

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// An Embed is a variable that starts with the contents of files. Its type is
// embed.FS, or a kind of string or []byte, which has one file.
type Embed struct {
	Var   *types.Var
	Files map[string]string // the contents, by path from the package's folder

	patterns []string
}

// readEmbeds fills in unit.Embeds.
func readEmbeds(unit *Unit) (problems []problem) {
	for _, file := range unit.Files {
		specs := variablesByLine(file)
		importsEmbed := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == "embed" })
		for _, group := range file.Comments {
			for _, comment := range group.List {
				directive, ok := ast.ParseDirective(comment.Slash, comment.Text)
				if !ok || directive.Tool != "go" || directive.Name != "embed" {
					continue
				}
				err := errors.New(`go:embed only allowed in Go files that import "embed"`)
				if importsEmbed {
					err = addEmbed(unit, directive, specs.after(comment.Pos()))
				}
				if err != nil {
					problems = append(problems, problem{comment.Pos(), err.Error()})
				}
			}
		}
	}
	return problems
}

// variableLines holds the package-level variable declarations of a file, each with
// the stretch before it in which a directive belongs to it.
type variableLines []variableLine

type variableLine struct {
	from, to token.Pos
	spec     *ast.ValueSpec
}

func variablesByLine(file *ast.File) (lines variableLines) {
	from := file.Name.End()
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
			from = max(from, group.Lparen)
			for _, spec := range group.Specs {
				lines = append(lines, variableLine{from, spec.Pos(), spec.(*ast.ValueSpec)})
				from = spec.End()
			}
		}
		from = decl.End()
	}
	return lines
}

func (lines variableLines) after(directive token.Pos) *ast.ValueSpec {
	for _, line := range lines {
		if line.from <= directive && directive < line.to {
			return line.spec
		}
	}
	return nil
}

// addEmbed adds the files of one directive to the variable that spec declares.
func addEmbed(unit *Unit, directive ast.Directive, spec *ast.ValueSpec) error {
	args, err := directive.ParseArgs()
	switch {
	case err != nil:
		return err
	case len(args) == 0:
		return errors.New("go:embed needs the name of a file, or a pattern")
	case spec == nil:
		return errors.New("misplaced go:embed directive: put it above a variable outside any function")
	case len(spec.Names) > 1:
		return errors.New("go:embed cannot apply to multiple vars")
	case spec.Values != nil:
		return errors.New("go:embed cannot apply to var with initializer")
	}
	v := unit.Info.Defs[spec.Names[0]].(*types.Var)
	if len(unit.Embeds) == 0 || unit.Embeds[len(unit.Embeds)-1].Var != v {
		unit.Embeds = append(unit.Embeds, &Embed{Var: v, Files: map[string]string{}})
	}
	embed := unit.Embeds[len(unit.Embeds)-1]
	for _, arg := range args {
		files, err := unit.Source.Embed(arg.Arg)
		if err != nil {
			return fmt.Errorf("pattern %s: %w", arg.Arg, err)
		}
		embed.patterns = append(embed.patterns, arg.Arg)
		maps.Copy(embed.Files, files)
	}
	switch {
	case types.Unalias(v.Type()).String() == "embed.FS":
	case !holdsOneFile(v.Type()):
		return fmt.Errorf("go:embed cannot apply to var of type %v", v.Type())
	case len(embed.Files) > 1:
		return fmt.Errorf("invalid go:embed: multiple files for type %v", v.Type())
	}
	return nil
}

func holdsOneFile(t types.Type) bool {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return types.Identical(slice.Elem().Underlying(), types.Typ[types.Byte])
	}
	return t.Underlying() == types.Typ[types.String]
}
