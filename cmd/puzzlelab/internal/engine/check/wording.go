package check

import (
	"errors"
	"regexp"
	"strings"
)

// errors words problems for the user, who knows nothing of our marked names, of
// a package for each cell, or that a broken declaration was left out.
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
		name, _ := strings.CutPrefix(message, "undefined: ")
		if parts := missingMethod.FindStringSubmatch(message); parts != nil {
			name = parts[1] + "." + parts[2]
		}
		if d := e.lookup(name); d != nil && d.broken != nil {
			message = d.complaint().Error()
		} else if parts := twoTypes.FindStringSubmatch(message); parts != nil && parts[1] == parts[2] {
			message += ": the type has been defined again, and an old value keeps the old one"
		}
		list[i].Msg = message
	}
	return list
}

func (d *decl) complaint() error {
	name := d.name
	if d.literal != nil {
		name = "this func literal"
	}
	return errors.New(name + " no longer compiles: " + d.broken.Error())
}
