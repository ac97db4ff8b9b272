package gonb

import (
	"cmp"
	"fmt"
	"strings"
)

// ignored returns why a directive can be left out with no harm, or "".
func ignored(name string) string {
	switch name {
	case "%goflags":
		return "cells are interpreted, so nothing is built"
	case "%autoget", "%noautoget", "%goworkfix":
		return "no module is fetched"
	case "%track", "%untrack":
		return "the packages of the working folder's module are always watched"
	}
	return ""
}

// instead says what to write in place of a directive of gonb, gophernotes or IPython.
func instead(d directive) string {
	rest := strings.Join(d.args, " ")
	switch strings.TrimLeft(d.name, "%") {
	case "ls", "list", "who", "whos":
		return ":vars lists what is declared, and !ls the files"
	case "rm", "remove", "xdel":
		return "declare the name again to replace it, or forget every name with :reset"
	case "reset":
		return "write :reset"
	case "help", "lsmagic", "quickref", "magic":
		return "write :help"
	case "history", "hist":
		return "write :history"
	case "time", "timeit":
		return "write :time " + cmp.Or(rest, "before the code")
	case "load", "run":
		return "write :load " + cmp.Or(rest, "FILE")
	case "save":
		return "write :save FILE"
	case "pinfo", "pdoc":
		return "write :doc " + cmp.Or(rest, "NAME")
	case "version":
		return "write !puzzlelab version"
	case "cd", "pwd":
		if rest == "" {
			return "write os.Getwd()"
		}
		return fmt.Sprintf("write os.Chdir(%q)", rest)
	case "env", "set_env":
		end := strings.IndexAny(rest, " =")
		if end < 0 {
			return fmt.Sprintf("write os.Getenv(%q)", cmp.Or(rest, "NAME"))
		}
		return fmt.Sprintf("write os.Setenv(%q, %q)", rest[:end], rest[end+1:])
	case "writefile":
		return "write os.WriteFile(path, []byte(`...`), 0o644), or append with os.OpenFile"
	case "capture":
		return "print to a file from os.Create with fmt.Fprintln, or save the outputs with puzzlelab run -o"
	case "bash", "sh", "script":
		return "put ! before each command, or save the script and run it with !sh FILE"
	case "html":
		return "write lab.HTML(`...`)"
	case "markdown":
		return "write lab.Markdown(`...`)"
	case "with_inputs", "with_password":
		return "read the input in Go, with fmt.Scan"
	case "widgets", "widgets_hb", "wasm":
		return "puzzlelab runs no code in the browser; lab.Display updates a picture in place"
	case "exec":
		return "name a function, as in %exec f"
	case "go111module":
		return "leave it out, since no module is fetched"
	}
	return "puzzlelab knows %%, %main, %args, %exec and %test, and :help lists its own commands"
}
