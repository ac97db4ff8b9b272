package stdlib

import (
	"errors"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"puzzlelab/stdlib/internal/policy"
)

func mustImport(t testing.TB, im *Importer, path string) *types.Package {
	t.Helper()
	pkg, err := im.Import(path)
	if err != nil {
		t.Fatalf("import %s: %v", path, err)
	}
	return pkg
}

// ourFiles parses the packages of ours that scripts should be able to import.
func ourFiles(t *testing.T) map[string][]*ast.File {
	files := map[string][]*ast.File{}
	for _, path := range policy.Ours() {
		names, _ := filepath.Glob(filepath.Join("..", strings.TrimPrefix(path, policy.Module), "*.go"))
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files[path] = append(files[path], file)
		}
	}
	return files
}

func TestOnlyListedPackagesAreOffered(t *testing.T) {
	listed := slices.Sorted(slices.Values(append(policy.Standard(), policy.Ours()...)))
	if !slices.Equal(Paths(), listed) {
		t.Errorf("the tables offer\n%v\nbut the policy lists\n%v", Paths(), listed)
	}
	for _, path := range listed {
		if slices.Contains(strings.Split(path, "/"), "internal") {
			t.Errorf("%s is offered, but go run would refuse a script that imports it", path)
		}
	}
}

// A package becomes public too if an offered one hands out its types.
func TestNoUnlistedPackageOfOursIsReachable(t *testing.T) {
	err := fs.WalkDir(os.DirFS(".."), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if path := policy.Module + dir; Lookup(path) != nil && !Importable(path) && path != policy.Native {
			t.Errorf("an offered package exposes types of %s, which is not in policy.Ours", path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestReleasedPackagesStayOffered(t *testing.T) {
	for _, path := range strings.Fields(`puzzles puzzles/atomicfile puzzles/connect4 puzzles/joc10 puzzles/rama puzzles/scene
		puzzles/scene/render puzzles/stress puzzles/task puzzles/textfile stdlib/lab`) {
		if !Importable(policy.Module + path) {
			t.Errorf("scripts can no longer import %s", path)
		}
	}
}

// declaredNames returns what a file exports, in the forms "Solve", "Rules.Solve" and "Rules.Allow".
func declaredNames(file *ast.File) []string {
	var names []string
	ast.FileExports(file)
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			n.Body = nil
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			} else if receiver := strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*"); token.IsExported(receiver) {
				names = append(names, receiver+"."+n.Name.Name)
			}
		case *ast.ValueSpec:
			n.Values = nil
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
			if s, ok := n.Type.(*ast.StructType); ok {
				for _, field := range s.Fields.List {
					for _, name := range field.Names {
						names = append(names, n.Name.Name+"."+name.Name)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
}

func TestTablesHaveEveryNameOfOurs(t *testing.T) {
	im := NewImporter(token.NewFileSet())
	ours := ourFiles(t)
	if len(ours["puzzlelab/puzzles/connect4"]) == 0 {
		t.Fatal("found no source of connect4")
	}
	for path, files := range ours {
		pkg, err := im.Import(path)
		if err != nil {
			t.Errorf("%s is missing: run go generate ./stdlib", path)
			continue
		}
		for _, file := range files {
			for _, name := range declaredNames(file) {
				outer, member, isMember := strings.Cut(name, ".")
				obj := pkg.Scope().Lookup(outer)
				if obj != nil && isMember {
					obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, member)
				}
				if obj == nil {
					t.Errorf("%s.%s is missing: run go generate ./stdlib", path, name)
				}
			}
		}
	}
}

func isGeneric(obj types.Object) bool {
	t, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList })
	_, isVar := obj.(*types.Var)
	return ok && !isVar && t.TypeParams().Len() > 0
}

func checkGenericSource(t *testing.T, fset *token.FileSet, im *Importer, path string) (*types.Package, []*ast.File) {
	t.Helper()
	var files []*ast.File
	for name, src := range GenericSource(path) {
		file, err := parser.ParseFile(fset, name, src, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	pkg, err := (&types.Config{Importer: im}).Check("generic/"+path, fset, files, nil)
	if err != nil {
		t.Fatalf("generic source of %s: %v", path, err)
	}
	return pkg, files
}

// standsFor reports whether the generic signature ours accepts every use of real.
func standsFor(ours types.Type, real *types.Signature) bool {
	var arguments []types.Type
	for p := range real.TypeParams().TypeParams() {
		arguments = append(arguments, p)
	}
	instance, err := types.Instantiate(nil, ours, arguments, true)
	return err == nil && types.Identical(instance, types.NewSignatureType(nil, nil, nil, real.Params(), real.Results(), real.Variadic()))
}

func TestEveryNameIsProvidedOrRefused(t *testing.T) {
	fset := token.NewFileSet()
	im := NewImporter(fset)
	for _, path := range Paths() {
		pkg, symbols := mustImport(t, im, path), Lookup(path)
		standIn, _ := checkGenericSource(t, fset, im, path)
		for _, name := range pkg.Scope().Names() {
			if _, refused := Refusal(path, name); refused || !token.IsExported(name) {
				continue
			}
			provided := true
			switch obj := pkg.Scope().Lookup(name).(type) {
			case *types.Func:
				provided = symbols.Funcs[name].Kind() == reflect.Func
				if ours := standIn.Scope().Lookup(name); isGeneric(obj) && ours != nil {
					provided = standsFor(ours.Type(), obj.Signature())
				}
			case *types.Var:
				provided = symbols.Vars[name].Kind() == reflect.Pointer
			case *types.TypeName:
				i, ok := obj.Type().Underlying().(*types.Interface)
				provided = symbols.Types[name] != nil || isGeneric(obj) || ok && !i.IsMethodSet()
			}
			if !provided {
				t.Errorf("%s.%s is neither provided nor refused", path, name)
			}
		}
	}
}

func TestGenericSourceIsWhollyGeneric(t *testing.T) {
	fset := token.NewFileSet()
	im := NewImporter(fset)
	for _, path := range Paths() {
		pkg, _ := checkGenericSource(t, fset, im, path)
		for _, name := range pkg.Scope().Names() {
			if !isGeneric(pkg.Scope().Lookup(name)) && !RunsAsSource(path, name) {
				t.Errorf("the generic source of %s declares %s, which is not generic", path, name)
			}
		}
	}
}

func TestRefusedNamesExistAndAreUnbound(t *testing.T) {
	im := NewImporter(token.NewFileSet())
	for _, r := range Refusals() {
		for _, name := range r.Names {
			if mustImport(t, im, r.Path).Scope().Lookup(name) == nil {
				t.Errorf("%s.%s is refused but does not exist", r.Path, name)
			}
			if way, refused := Refusal(r.Path, name); !refused || way != r.WayRound {
				t.Errorf("Refusal(%q, %q) = %q, %v", r.Path, name, way, refused)
			}
			if Lookup(r.Path).Funcs[name].IsValid() {
				t.Errorf("%s.%s is refused but has a symbol", r.Path, name)
			}
		}
	}
}

func TestMissingPackages(t *testing.T) {
	im := NewImporter(token.NewFileSet())
	mustImport(t, im, "os") // which mentions syscall
	for _, path := range []string{"syscall", "net", "net/http", "path-filepath", "puzzlelab/puzzles/internal/input", ""} {
		if _, err := im.Import(path); !errors.Is(err, ErrNoPackage) {
			t.Errorf("Import(%q): error %v", path, err)
		}
	}
	if Lookup("net/http") != nil || Importable(policy.Native) {
		t.Error("a package that scripts must not have is on offer")
	}
}

func TestPackagesShareTypes(t *testing.T) {
	im := NewImporter(token.NewFileSet())
	fprint := mustImport(t, im, "fmt").Scope().Lookup("Fprint").(*types.Func)
	if fprint.Signature().Params().At(0).Type() != mustImport(t, im, "io").Scope().Lookup("Writer").Type() {
		t.Error("fmt and io disagree about io.Writer")
	}
}

func TestPlatformConstantsOverrideTheExportData(t *testing.T) {
	im := NewImporter(token.NewFileSet())
	im.declarePlatformConstants("os")
	ours := im.packages["os"].Scope().Lookup("O_CREATE")
	got := mustImport(t, im, "os").Scope().Lookup("O_CREATE").(*types.Const)
	if value, _ := constant.Int64Val(got.Val()); got != ours || int(value) != os.O_CREATE {
		t.Errorf("got %v = %v, want our own constant = %d", got, got.Val(), os.O_CREATE)
	}
}

func TestPathOf(t *testing.T) {
	for name, want := range map[string]string{
		"rand": "math/rand/v2", "heap": "container/heap", "connect4": "puzzlelab/puzzles/connect4", "native": "", "v2": "",
	} {
		if got, ok := PathOf(name); got != want || ok != (want != "") {
			t.Errorf("PathOf(%q) = %q, %v, want %q", name, got, ok, want)
		}
	}
	if len(Names()) != len(Paths())-2 {
		t.Error("two packages other than the three rands have the same name")
	}
}

func TestLookupFromManyGoroutines(t *testing.T) {
	var found [8]*Symbols
	var wg sync.WaitGroup
	for i := range found {
		wg.Go(func() { found[i] = Lookup("encoding/binary") })
	}
	wg.Wait()
	if len(slices.Compact(found[:])) != 1 {
		t.Error("Lookup built the symbols more than once")
	}
	if got := found[0].Types["bigEndian"]; got != found[0].Vars["BigEndian"].Type().Elem() {
		t.Errorf("the unexported type of BigEndian is %v", got)
	}
}

func TestDoc(t *testing.T) {
	const connect4 = "puzzlelab/puzzles/connect4"
	for name, want := range map[string]string{"": "Package connect4", "Solve": "Solve", "Rules.Solve": "Solve", "Rules.Allow": "Allow"} {
		if got, ok := Doc(connect4, name); !ok || !strings.Contains(got, want) {
			t.Errorf("Doc(%q) = %q, %v", name, got, ok)
		}
	}
	if text, ok := Doc("fmt", "Println"); ok {
		t.Errorf("the standard library has documentation: %q", text)
	}
}

func BenchmarkImportFmt(b *testing.B) {
	for b.Loop() {
		mustImport(b, NewImporter(token.NewFileSet()), "fmt")
	}
}
