package lines

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"evbench/internal/lazy"
)

const (
	figure    = `(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?(?:e[+-]?\d+)?|Infinity|NaN)`
	timeUnit  = `(?:(?:[mnuµμ]?s|m?secs?|(?:milli|micro|nano)?seconds?)\b|[毫微纳]?秒)`
	perSecond = `(?:[\pL]* ?(?:/|per )(?:m?s|sec|second)\b|[\pL]*/秒|(?i:[fqrt]ps|[km]?hz)\b)`
	timeWord  = `(?:(?i:took|elapsed|duration|delay|latency|drift|time|after|waited)|耗时|用时)`
	// A word after the number names what it counts, as in "after 3 retries".
	noNoun = `(?:$|[^\pL\d .]|\.(?:\D|$)| (?:$|[^\pL]))`
)

// timePatterns say what a measurement looks like. The first group of each is the measurement.
var timePatterns = sync.OnceValue(func() []timePattern {
	return []timePattern{
		{Timestamp, regexp.MustCompile(`((?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d:\d\d(?:\.\d+)?)`)},
		{Rate, regexp.MustCompile(figure + ` ?` + perSecond)},
		{Duration, regexp.MustCompile(`(` + figure + `(?:m?s\b))`)},
		{Duration, regexp.MustCompile(figure + ` ?` + timeUnit)},
		{Timestamp, regexp.MustCompile(`(?:^|[^\d.])(\d{10,}(?:\.\d+)?)`)},
		{Rate, regexp.MustCompile(perSecond + `\W{1,3}` + figure + noNoun)},
		{Duration, regexp.MustCompile(`(?:` + timeWord + `|[_(]ms|[a-z]M[sS])\W{0,3}?` + figure + noNoun)},
	}
})

type timePattern struct {
	kind Kind
	*regexp.Regexp
}

// Times finds what looks like a duration, a timestamp or a rate, by its text alone.
func Times(line string) (parts []Part) {
	if !strings.ContainsAny(line, "0123456789IN") {
		return nil
	}
	for _, pattern := range timePatterns() {
		var found []Part
		for _, at := range pattern.FindAllStringSubmatchIndex(line, -1) {
			part := Part{From: at[2], To: at[3], Kind: pattern.kind}
			if pattern.kind == Duration {
				part.UnitMS = 1
			}
			if pattern.kind == Timestamp {
				for _, number := range Numbers(part.In(line)) {
					found = append(found, Part{From: at[2] + number[0], To: at[2] + number[1], Kind: Timestamp})
				}
				continue
			}
			part.Local = strings.Contains(part.In(line), ",")
			if part.Local {
				part.To = part.From + len(strings.TrimRight(part.In(line), "ms"))
			}
			found = append(found, part)
		}
		parts = Merge(parts, found)
	}
	return parts
}

var unitPattern = lazy.Regexp(`^ ?` + timeUnit)

// Number gives a part's value and, for a duration, the length of its unit in milliseconds. For other kinds that is 1.
func (p Part) Number(line string) (value, unitMS float64, ok bool) {
	digits := strings.TrimRight(p.In(line), "ms")
	value, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return 0, 1, false
	}
	if p.Kind != Duration {
		return value, 1, true
	}
	unit := strings.TrimSpace(unitPattern().FindString(line[p.From+len(digits):]))
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(unit, prefix) })
	}
	switch {
	case unit == "":
		return value, cmp.Or(p.UnitMS, 1), true
	case starts("n", "纳"):
		return value, 1e-6, true
	case starts("u", "µ", "μ", "micro", "微"):
		return value, 1e-3, true
	case starts("m", "毫"):
		return value, 1, true
	}
	return value, 1000, true
}
