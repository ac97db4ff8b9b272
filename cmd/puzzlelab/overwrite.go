package main

import "os"

// checkOutput refuses a command line whose output would replace one of its
// inputs. It compares files, not names, so it sees through links, ".." and the
// case of letters. The name "-" stands for the standard input among the inputs;
// as the output, "-" and "" stand for the standard output.
func checkOutput(output string, inputs ...string) error {
	out, err := os.Stat(output)
	toStdout := output == "" || output == "-"
	if toStdout {
		out, err = os.Stdout.Stat()
	}
	if err != nil || !out.Mode().IsRegular() {
		return nil // a new file, a terminal or a pipe holds nothing to lose
	}
	for _, input := range inputs {
		in, err := os.Stat(input)
		if input == "-" {
			input = "on stdin"
			in, err = os.Stdin.Stat()
		}
		switch {
		case err != nil || !os.SameFile(in, out):
		case toStdout:
			return usagef("the output is redirected into the input %s; send it to another file", input)
		default:
			return usagef("writing %s would replace the input %s; name another file", output, input)
		}
	}
	return nil
}

// inputName returns the name of a command's optional input file, or "-".
func inputName(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}
