package stdlib

import (
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"unicode"
)

// declarePlatformConstants gives the constants that differ between systems or
// releases of Go their value in this build. The export data was made for
// linux/amd64, but its reader leaves alone any name that the package already has.
func (im *Importer) declarePlatformConstants(importPath string) {
	for name, value := range platformConstants(importPath) {
		pkg := im.packages[importPath]
		if pkg == nil {
			pkg = types.NewPackage(importPath, path.Base(importPath))
			im.packages[importPath] = pkg
		}
		pkg.Scope().Insert(types.NewConst(token.NoPos, pkg, name, types.Typ[value.kind], value.Value))
	}
}

type platformConstant struct {
	kind types.BasicKind
	constant.Value
}

func platformConstants(path string) map[string]platformConstant {
	number := func(kind types.BasicKind, n int) platformConstant {
		return platformConstant{kind, constant.MakeInt64(int64(n))}
	}
	switch path {
	case "os":
		return map[string]platformConstant{
			"DevNull":           {types.UntypedString, constant.MakeString(os.DevNull)},
			"O_APPEND":          number(types.Int, os.O_APPEND),
			"O_CREATE":          number(types.Int, os.O_CREATE),
			"O_EXCL":            number(types.Int, os.O_EXCL),
			"O_SYNC":            number(types.Int, os.O_SYNC),
			"O_TRUNC":           number(types.Int, os.O_TRUNC),
			"PathListSeparator": number(types.UntypedRune, os.PathListSeparator),
			"PathSeparator":     number(types.UntypedRune, os.PathSeparator),
		}
	case "path/filepath":
		return map[string]platformConstant{
			"ListSeparator": number(types.UntypedRune, filepath.ListSeparator),
			"Separator":     number(types.UntypedRune, filepath.Separator),
		}
	case "unicode":
		return map[string]platformConstant{"Version": {types.UntypedString, constant.MakeString(unicode.Version)}}
	case "runtime":
		return map[string]platformConstant{
			"GOARCH": {types.String, constant.MakeString(runtime.GOARCH)},
			"GOOS":   {types.String, constant.MakeString(runtime.GOOS)},
		}
	}
	return nil
}
