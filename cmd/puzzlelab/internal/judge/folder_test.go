package judge

import (
	"os"
	"testing"
	"testing/fstest"
)

func TestIsOneProgram(t *testing.T) {
	const goMain, goHelper = "package main\nfunc main() {}", "package main\nfunc help() {}"
	const cMain, cHelper = "int main () {}", "int domain(void) {}"
	type files = map[string]string
	for _, test := range []struct {
		files files
		want  bool
	}{
		{files{"a.go": goMain}, false},
		{files{"a.go": goMain, "a_test.go": goHelper}, false},
		{files{"a.go": goMain, "go.mod": ""}, true},
		{files{"a.go": goMain, "b.go": goHelper, "c.go": goHelper + "{"}, true},
		{files{"a.go": goMain, "b.go": goHelper, "c.go": goMain}, false},
		{files{"a.go": goMain, "b.go": "1 + 1"}, false},
		{files{"a.cpp": cMain, "b.cc": cHelper, "b.h": ""}, true},
		{files{"a.cpp": cMain, "b.cpp": cMain}, false},
		{files{"a.cpp": cMain, "b.cpp": cHelper, "c.py": ""}, false},
		{files{"A.java": "class A { static void main(String[] a) {} }", "B.java": "class B {}"}, true},
		{files{"main.py": "from b import f", "b.py": "import os, c", "c.py": ""}, true},
		{files{"main.py": "import bisect", "b.py": ""}, false},
		{files{"a.py": "import b", "b.py": ""}, false},
		{files{"main.rs": "mod b;", "b.rs": ""}, true},
	} {
		dir, tree := t.TempDir(), fstest.MapFS{}
		for name, text := range test.files {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if err := os.CopyFS(dir, tree); err != nil {
			t.Fatal(err)
		}
		if got := IsOneProgram(dir); got != test.want {
			t.Errorf("%q: got %v", test.files, got)
		}
	}
}
