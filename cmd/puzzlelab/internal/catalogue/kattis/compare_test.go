package kattis

import (
	"strings"
	"testing"
)

func TestComparison(t *testing.T) {
	for _, test := range []struct {
		flags, answer, output string
		accepted              bool
	}{
		{"", "1 2\n", " 1\r\n\t2\f\v", true},
		{"", "", "\n", true},
		{"", "1 2", "1", false},
		{"", "1", "1 2", false},
		{"", "1 2", "1\u00a02", false},
		{"", "YES", "yes", true},
		{"", "É", "é", false},
		{"", "K", "\u212a", false},
		{"", "\xff", "\xfe", false},
		{"", "1.0", "1.00", false},
		{"case_sensitive", "YES", "yes", false},
		{"space_change_sensitive", " a b\n", " A b\n", true},
		{"space_change_sensitive", "a b\n", "a  b\n", false},
		{"space_change_sensitive", "a b\n", "a b", false},
		{"space_change_sensitive", "a b\n", " a b\n", false},
		{"float_tolerance 1e-3", "0.0314 ok", "3.14e-2 OK", true},
		{"float_tolerance 0", "200", "+2.E2", true},
		{"float_tolerance 1e-3", "0.5", ".5009", true},
		{"float_tolerance 1e-3", "0.5", "0.502", false},
		{"float_tolerance 1e-3", "-1000", "-1000.9", true},
		{"float_absolute_tolerance 1e-3", "1000", "1000.9", false},
		{"float_relative_tolerance 1e-3", "0", "0.0001", false},
		{"float_relative_tolerance 1e-3 float_absolute_tolerance 1", "0", "0.9", true},
		{"float_tolerance 1", "1", "nan", false},
		{"float_tolerance 1e9", "1", "inf", false},
		{"float_tolerance 1", "8", "0x1p3", false},
		{"float_tolerance 1", "10", "1_0", false},
		{"float_tolerance 1", "inf", "INF", true},
	} {
		c, err := ParseComparison(strings.Fields(test.flags))
		if why := c.Difference(test.answer, test.output); err != nil || (why == "") != test.accepted {
			t.Errorf("%q against %q with flags %q: difference %q, error %v", test.output, test.answer, test.flags, why, err)
		}
	}
}
