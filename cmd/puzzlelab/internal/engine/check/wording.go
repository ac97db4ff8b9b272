package check

import (
	"errors"
	"regexp"
	"strings"
)

// errors turns problems into errors for the user. It removes our suffixes from
// names and "main." from types, and explains a name that is undefined only
// because its declaration is broken.
func (e *edit) errors(problems []problem) Errors {
	list := e.checker.errors(problems)
	if len(list) == 0 {
		return nil
	}
	var (
		suffix        = regexp.MustCompile(`([\pL\pN_])` + mark + `[\w/]+`)
		qualifier     = regexp.MustCompile(`\bmain\.([\pL_])`)
		missingMethod = regexp.MustCompile(`type \*?([\pL\pN_]+).* has no field or method ([\pL\pN_]+)`)
		twoTypes      = regexp.MustCompile(`(?:type|mismatched types) (\S+?)(?:\) as | and )([^\s)]+)`)
	)
	for i, err := range list {
		message := qualifier.ReplaceAllString(suffix.ReplaceAllString(err.Msg, "$1"), "$1")
		// Go 1.27 gives this hint for a type from another cell, where it is untrue.
		message = strings.TrimSuffix(message, " (type has unexported fields - use key:value pairs)")
		name, _ := strings.CutPrefix(message, "undefined: ")
		if parts := missingMethod.FindStringSubmatch(message); parts != nil {
			name = parts[1] + "." + parts[2]
		}
		if d := e.lookup(name); d != nil && d.broken != nil {
			message = d.brokenError().Error()
		} else if parts := twoTypes.FindStringSubmatch(message); parts != nil && parts[1] == parts[2] {
			message += ": the type has been defined again, and an old value keeps the old one"
		}
		list[i].Msg = message
	}
	return list
}

// brokenError is the error for using d while it is broken.
func (d *decl) brokenError() error {
	name := d.name
	if d.literal != nil {
		name = "this func literal"
	}
	return errors.New(name + " no longer compiles: " + d.broken.Error())
}
