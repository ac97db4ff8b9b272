package main

import (
	"bytes"
	"go/ast"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// promised lists the packages that a program from GOROOT may use. It is fixed,
// and apart from package stdlib, so that dropping a package there cannot
// improve the score.
var promised = strings.Fields(`bufio bytes cmp container/heap container/list container/ring
	context encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt
	hash/crc32 hash/fnv image image/color image/draw image/png io io/fs iter log maps math math/big
	math/bits math/cmplx math/rand math/rand/v2 os path path/filepath reflect regexp slices sort
	strconv strings sync sync/atomic text/scanner text/tabwriter text/template time unicode
	unicode/utf16 unicode/utf8`)

// needsTestBinary lists the examples that fail under go run too: they print
// their own file name, or rely on what the package's test binary sets up.
var needsTestBinary = strings.Fields(`errors.ExampleAs_custom_match errors.ExampleAsType_custom_match
	log.ExampleLogger log.ExampleLogger_Output sync.ExampleOnceValues
	time.ExampleDate time.ExampleParse time.ExampleTime_Format`)

// readGoroot returns what read finds in root, marked with whether that is a later
// release than scripts get. An empty root means that of the go command.
func readGoroot(root string, read func(root string) ([]program, error)) ([]program, error) {
	if root == "" {
		out, err := exec.Command("go", "env", "GOROOT").Output()
		if err != nil {
			return nil, err
		}
		root = strings.TrimSpace(string(out))
	}
	text, err := os.ReadFile(filepath.Join(root, "VERSION"))
	if err != nil {
		return nil, err
	}
	release, _, _ := strings.Cut(string(text), "\n")
	programs, err := read(root)
	for i := range programs {
		programs[i].fromNewerGo = isNewer(release)
	}
	return programs, err
}

func libraryExamples(root string) ([]program, error) {
	var all []program
	for _, pkg := range promised {
		programs, err := readEach(filepath.Join(root, "src", pkg, "*example*_test.go"), func(file string, text []byte) ([]program, error) {
			return readExamples(pkg, file, text)
		})
		if err != nil {
			return nil, err
		}
		all = append(all, programs...)
	}
	return all, nil
}

func readExamples(pkg, file string, text []byte) ([]program, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, file, text, parser.ParseComments)
	if err != nil || constrained(text) {
		return nil, err
	}
	var programs []program
	for _, example := range doc.Examples(syntax) {
		name := pkg + ".Example" + example.Name
		if example.Play == nil || example.Output == "" || !importsOnlyPromised(example.Play) || slices.Contains(needsTestBinary, name) {
			continue
		}
		var source bytes.Buffer
		if err := format.Node(&source, fset, example.Play); err != nil {
			return nil, err
		}
		if !bytes.Contains(source.Bytes(), []byte("testdata")) {
			programs = append(programs, program{name: name, source: source.Bytes(), want: example.Output, unordered: example.Unordered})
		}
	}
	return programs, nil
}

func compilerTests(root, dir string) ([]program, error) {
	return readEach(filepath.Join(root, "test", dir, "*.go"), func(file string, source []byte) ([]program, error) {
		if !bytes.HasPrefix(source, []byte("// run\n")) || constrained(source) {
			return nil, nil
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
		if err != nil || !importsOnlyPromised(syntax) {
			return nil, err
		}
		stem := strings.TrimSuffix(file, ".go")
		want, err := readOptional(stem + ".out")
		return []program{{name: "test/" + dir + "/" + filepath.Base(stem), source: source, want: string(want), stderrToo: true}}, err
	})
}

func constrained(source []byte) bool { return bytes.Contains(source, []byte("//go:build")) }

func importsOnlyPromised(file *ast.File) bool {
	for n := range ast.Preorder(file) {
		if spec, ok := n.(*ast.ImportSpec); ok && !slices.Contains(promised, strings.Trim(spec.Path.Value, "\"`")) {
			return false
		}
	}
	return true
}
