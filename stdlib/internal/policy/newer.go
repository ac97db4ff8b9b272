package policy

import "strings"

// NewerRelease is the release after GoVersion, as messages name it.
const NewerRelease = "Go 1.27"

// NewerNames returns what NewerRelease added to the importable packages.
// A method or field is written Type.Name. Every build refuses them, so that a
// script that runs on one runs on all.
func NewerNames() []Refusal {
	names := strings.Fields
	return []Refusal{
		{"bytes", names("CutLast"), "use bytes.LastIndex"},
		{"encoding/json", names(`CallMethodsWithLegacySemantics DefaultOptionsV1 FormatByteArrayAsArray
			FormatBytesWithLegacySemantics FormatDurationAsNano MatchCaseSensitiveDelimiter MergeWithLegacySemantics
			OmitEmptyWithLegacySemantics Options ParseBytesWithLooseRFC4648 ParseTimeWithLooseRFC3339
			ReportErrorsWithLegacySemantics StringifyWithLegacySemantics UnmarshalArrayFromAnyLength
			Number.MarshalJSONTo Number.UnmarshalJSONFrom`),
			"use go run for a program that needs encoding/json/v2"},
		{"encoding/json", names(`RawMessage.Canonicalize RawMessage.Clone RawMessage.Compact RawMessage.Format
			RawMessage.Indent RawMessage.IsValid RawMessage.Kind RawMessage.String`),
			"use json.Compact, json.Indent, json.Valid or a conversion to string"},
		{"encoding/json", names("UnmarshalTypeError.Err UnmarshalTypeError.Unwrap"), "use errors.Unwrap"},
		{"go/token", names("File.String"), "use File.Name"},
		{"hash/maphash", names("ComparableHasher Hasher"), "use maphash.Comparable or maphash.WriteComparable"},
		{"math/big", names("Ceil Floor Round Trunc Int.Divide"), "use QuoRem or DivMod"},
		{"math/rand/v2", names("Rand.N"), "use IntN, Int64N or Uint64N"},
		{"net/url", names("URL.Clone Values.Clone"), "parse the text of String or Encode again"},
		{"strings", names("CutLast"), "use strings.LastIndex"},
		{"unicode", names(`Beria_Erfe Garay Gurung_Khema IDS_Unary_Operator ID_Compat_Math_Continue ID_Compat_Math_Start
			Kirat_Rai Modifier_Combining_Mark Ol_Onal Sidetic Sunuwar Tai_Yo Todhri Tolong_Siki Tulu_Tigalari`),
			"look for it in unicode.Scripts or unicode.Properties"},
	}
}
