package lines

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTimesFindsMeasurementsAndNoCounts(t *testing.T) {
	for line, want := range map[string][]string{
		"job 7 took 200ms":            {"duration 200ms"},
		"done after 12 ms":            {"duration 12"},
		"  duration_ms: 2.5":          {"duration 2.5"},
		"耗时 31 毫秒":                    {"duration 31"},
		"elapsed: 40, items: 3":       {"duration 40"},
		"1,234,567 ops/sec":           {"rate 1,234,567"},
		"at 1700000000000":            {"timestamp 1700000000000"},
		"[9:05:01] up":                {"timestamp 9", "timestamp 05", "timestamp 01"},
		"done after 3 retries":        nil,
		"done after 31 slow attempts": nil,
		"sum 0.30000000000000004":     nil,
	} {
		var got []string
		for _, part := range Times(line) {
			got = append(got, fmt.Sprint(part.Kind, " ", part.In(line)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("Times(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestOnlyLastDigitsMayDiffer(t *testing.T) {
	for pair, want := range map[string]bool{
		"3 1157.625|3 1157.6250000000002":   true,
		"0|2.220446049250313e-16":           true,
		"5859571186401305|5859571186401306": true,
		"3 1157.625|4 1157.6250000000002":   false,
		"1157.62|1157.63":                   false,
		"1700000000000|1700000000001":       false,
		"1.2345678901234|1.2345688901234":   false,
		"Infinity|1.7976931348623157e+308":  false,
	} {
		model, real, _ := strings.Cut(pair, "|")
		if _, same := MatchRounded(model, nil, real); same != want {
			t.Errorf("%s: %v", pair, same)
		}
	}
}

func TestALocalNumberKeepsItsDigits(t *testing.T) {
	const model = "1,234.5 items"
	parts := []Part{{To: len("1,234.5"), Kind: Value, Local: true}}
	for real, want := range map[string]bool{"1.234,5 items": true, "1\u202f234,5 items": true, "١٬٢٣٤٫٥ items": true, "1.235,5 items": false, "all 1,234.5 items": false} {
		if _, same := Match(model, parts, real); same != want {
			t.Errorf("%q: %v", real, same)
		}
	}
}
