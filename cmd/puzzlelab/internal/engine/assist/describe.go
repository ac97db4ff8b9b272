package assist

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/stdlib"
)

// describe writes the documentation of obj, laid out as go doc does it.
func describe(scope *check.Scope, obj types.Object) string {
	if name, ok := obj.(*types.PkgName); ok {
		return describePackage(scope, name.Imported())
	}
	if obj.Pkg() == nil {
		if text, ok := goDoc("builtin", obj.Name()); ok {
			return text
		}
		return declaration(scope, obj) + "\n" + indent(obj.Name()+" is built into the language.")
	}
	if !inPackage(obj) {
		text := paragraphs(declaration(scope, obj)+"\n"+indent(ownComment(scope, obj)), methodList(obj))
		if _, ok := obj.(*types.Var); ok {
			text = paragraphs(text, describeTypeOf(scope, obj.Type()))
		}
		return text
	}

	path, name := obj.Pkg().Path(), docName(obj)
	text, ok := libraryDoc(obj.Pkg(), name)
	if !ok {
		text = paragraphs(declaration(scope, obj)+"\n"+indent(commentIn(scope, obj.Pkg(), name)), methodList(obj))
	}
	if wayRound, refused := stdlib.Refusal(path, name); refused {
		text = paragraphs(text, "Not supported in puzzlelab: "+wayRound+".")
	}
	return paragraphs(heading(obj.Pkg()), text)
}

// describeTypeOf describes the defined type that a value has or points to, if any.
func describeTypeOf(scope *check.Scope, t types.Type) string {
	if named, ok := types.Unalias(pointee(t)).(*types.Named); ok && named.Obj().Pkg() != nil {
		return describe(scope, named.Obj())
	}
	return ""
}

func describePackage(scope *check.Scope, pkg *types.Package) string {
	if text, ok := libraryDoc(pkg, ""); ok {
		return paragraphs(heading(pkg), text)
	}
	comment := commentIn(scope, pkg, "")
	lists := map[string]string{}
	for _, name := range exportedNames(pkg) {
		line := summary(pkg.Scope().Lookup(name))
		keyword, _, _ := strings.Cut(line, " ")
		lists[keyword] += line + "\n"
	}
	return paragraphs(heading(pkg), comment, lists["const"], lists["var"], lists["func"], lists["type"])
}

func heading(pkg *types.Package) string {
	return fmt.Sprintf("package %s // import %q", pkg.Name(), pkg.Path())
}

// docName returns the name of obj in its package: "Solve" or "Rules.Solve".
func docName(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Func:
		if receiver := obj.Signature().Recv(); receiver != nil {
			if named, ok := pointee(receiver.Type()).(*types.Named); ok {
				return named.Obj().Name() + "." + obj.Name()
			}
		}
	case *types.Var:
		for _, name := range obj.Pkg().Scope().Names() {
			owner, isType := obj.Pkg().Scope().Lookup(name).(*types.TypeName)
			if !obj.IsField() || !isType || structOf(owner.Type()) == nil {
				continue
			}
			for field := range structOf(owner.Type()).Fields() {
				if field == obj.Origin() {
					return name + "." + obj.Name()
				}
			}
		}
	}
	return obj.Name()
}

// ownComment returns the comment that the user wrote above a declaration.
func ownComment(scope *check.Scope, obj types.Object) string {
	if _, own := obj.(*types.Var); own && obj.Parent() != obj.Pkg().Scope() {
		return "" // a local or a field, whatever else has its name
	}
	var comment strings.Builder
	name := docName(obj)
	for _, d := range scope.Decls() {
		if d.Name != name {
			continue
		}
		for t := range source.Tokens(d.Source) {
			if t.Kind != token.COMMENT {
				break
			}
			text := strings.TrimSuffix(strings.TrimLeft(t.Text, "/*"), "*/")
			comment.WriteString(strings.TrimSpace(text) + "\n")
		}
	}
	return comment.String()
}

// libraryDoc is goDoc for a package that may be the user's or ours.
func libraryDoc(pkg *types.Package, name string) (string, bool) {
	if check.IsUsers(pkg) || strings.HasPrefix(pkg.Path(), "puzzlelab/") {
		return "", false
	}
	return goDoc(pkg.Path(), name)
}

// goDoc returns what go doc says of a name of the standard library, without
// its heading, if Go is installed.
func goDoc(path, name string) (string, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	unexported := fmt.Sprint("-u=", path == "builtin") // whose names are all lower case
	cmd := exec.CommandContext(ctx, "go", "doc", "-c", unexported, strings.TrimSuffix(path+"."+name, "."))
	// Whatever module the user is in must not start a download.
	cmd.Env = append(os.Environ(), "GO111MODULE=off", "GOTOOLCHAIN=local", "GOFLAGS=")
	out, err := cmd.Output()
	_, text, _ := strings.Cut(string(out), "\n\n")
	return strings.TrimSpace(text), err == nil && text != ""
}

func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString("    ")
		}
		out.WriteString(line)
	}
	return out.String()
}

// paragraphs joins the parts that are not empty, with a blank line between them.
func paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		part = strings.TrimRight(part, "\n")
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n\n")
}
