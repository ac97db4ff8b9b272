package wire

import "strings"

const testCommand = ":test"

// TestCell returns the source of a job that runs the session's tests.
func TestCell(args string) string { return strings.TrimSpace(testCommand + " " + args) }

// TestArgs returns the arguments of a job that runs the session's tests.
func (j *Job) TestArgs() (args []string, isTest bool) {
	text, isTest := strings.CutPrefix(j.Source, testCommand)
	if !isTest {
		return nil, false
	}
	for arg := range strings.FieldsSeq(text) {
		args = append(args, strings.NewReplacer(`'`, "", `"`, "").Replace(arg)) // as a shell would
	}
	return args, true
}
