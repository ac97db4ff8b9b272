package stdlib

import (
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"go/version"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"puzzlelab/stdlib/internal/policy"
)

func builtByNewerRelease() bool { return version.Lang(runtime.Version()) != GoVersion }

// exportedNames returns a package's names, with its methods and fields as Type.Name.
func exportedNames(pkg *types.Package) map[string]types.Object {
	names := map[string]types.Object{}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		names[name] = obj
		if _, isType := obj.(*types.TypeName); !isType {
			continue
		}
		for _, receiver := range []types.Type{obj.Type(), types.NewPointer(obj.Type())} {
			for method := range types.NewMethodSet(receiver).Methods() {
				names[name+"."+method.Obj().Name()] = method.Obj()
			}
		}
		if fields, ok := obj.Type().Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				names[name+"."+field.Name()] = field
			}
		}
	}
	maps.DeleteFunc(names, func(_ string, obj types.Object) bool { return !obj.Exported() })
	return names
}

// The toolchain that runs this test has compiled the library that scripts call.
func TestTypeInformationAgreesWithTheToolchain(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command for each package")
	}
	embedded, toolchain := NewImporter(token.NewFileSet()), importer.Default()
	for _, path := range policy.Standard() {
		pkg, err := toolchain.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		ours, theirs := exportedNames(mustImport(t, embedded, path)), exportedNames(pkg)
		for name, obj := range ours {
			if theirs[name] == nil {
				t.Errorf("%s.%s is offered, but %s lacks it", path, name, runtime.Version())
			} else if c, ok := obj.(*types.Const); ok && !constant.Compare(c.Val(), token.EQL, theirs[name].(*types.Const).Val()) {
				t.Errorf("%s.%s is %v, but %s has another value", path, name, c.Val(), runtime.Version())
			}
		}
		for name := range theirs {
			owner, _, _ := strings.Cut(name, ".")
			_, listed := Newer(path, name)
			_, ownerListed := Newer(path, owner)
			if ours[name] == nil && !listed && !ownerListed {
				t.Errorf("%s.%s is neither offered nor in policy.NewerNames", path, name)
			}
		}
		for _, group := range NewerNames() {
			for _, name := range group.Names {
				if group.Path == path && (ours[name] != nil || builtByNewerRelease() && theirs[name] == nil) {
					t.Errorf("%s.%s is not new in %s", path, name, NewerRelease)
				}
			}
		}
	}
}

func TestFieldsDiffer(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems have other private fields")
	}
	var got, want []string
	im := NewImporter(token.NewFileSet())
	for _, path := range Paths() {
		for _, obj := range exportedNames(mustImport(t, im, path)) {
			_, isType := obj.(*types.TypeName)
			if named, ok := obj.Type().(*types.Named); ok && isType && FieldsDiffer(named) {
				got = append(got, named.String())
			}
		}
	}
	if builtByNewerRelease() {
		want = []string{"compress/flate.Writer", "encoding/json.Decoder", "encoding/json.Encoder", "encoding/json.UnmarshalTypeError"}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the fields of %v differ, want %v", got, want)
	}
}
