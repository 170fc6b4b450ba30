package compare

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"evbench/internal/lines"
	"evbench/models"
	"evbench/results"
)

// valuesKept bounds the real values kept for the median of one printed number.
const valuesKept = 1000

type standing uint8

const (
	predicted standing = iota
	explained
	unjudged
	refuted
)

// An entry is an ordering that was predicted or seen.
type entry struct {
	models.Ordering
	standing standing
	reason   string
	// unwitnessed says that it needs a stall, and its trials carry no timestamps that could show one.
	unwitnessed bool
	// foreign says that the lines are a trial's, and the model has no schedule for them.
	foreign, folded bool
	// These count the trials of each mode that printed it, and steered those that were aimed at it.
	observed, stressed, reached, steered int
	// longest is the most lines that one of its trials printed.
	longest int
	script  string
	trace   *results.Trace
	// values holds the real numbers seen in each variable part, by line and place in it.
	values map[[2]int][]float64
}

type orderings struct {
	entries []*entry
	// exact finds by their text the entries with no variable part; loose holds the others.
	exact map[string]*entry
	loose []*entry
}

func textOf(all []string, exit int) string {
	return fmt.Sprint(exit, len(all), " ") + strings.Join(all, "\n")
}

func (o *orderings) add(e *entry) *entry {
	o.entries = append(o.entries, e)
	if len(e.Variable) > 0 || e.Endless {
		o.loose = append(o.loose, e)
	} else {
		o.exact[textOf(e.Lines, e.Exit)] = e
	}
	return e
}

func (o *orderings) find(real models.Trial) *entry {
	if found := o.exact[textOf(real.Lines, real.Exit)]; found != nil && !real.Cut {
		return found
	}
	for _, e := range o.loose {
		// Silence is the start of every endless ordering, and evidence for none.
		if e.Matches(real.Lines, real.Exit, real.Cut) && (len(real.Lines) > 0 || len(e.Lines) == 0) {
			return e
		}
	}
	return nil
}

// note keeps what a trial adds to an ordering.
func (e *entry) note(real models.Trial, stderr string) {
	if e.observed+e.stressed+e.reached == 0 {
		e.Stderr = stderr
	}
	e.longest = max(e.longest, len(real.Lines))
	for line, ranges := range e.Variable {
		if line >= len(real.Lines) || e.observed >= valuesKept {
			continue
		}
		texts, _ := lines.Match(e.Lines[line], ranges, real.Lines[line])
		for i, text := range texts {
			if value, isNumber := numberIn(text); isNumber && unitOf(text) == unitOf(e.Lines[line][ranges[i][0]:ranges[i][1]]) {
				if e.values == nil {
					e.values = map[[2]int][]float64{}
				}
				e.values[[2]int{line, i}] = append(e.values[[2]int{line, i}], value)
			}
		}
	}
}

func unitOf(token string) string { return token[len(strings.TrimRight(token, "ms")):] }

func numberIn(token string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimRight(token, "ms"), 64)
	return value, err == nil && !math.IsInf(value, 0) && !math.IsNaN(value)
}

// timePattern finds, in the output of a program that the model cannot run, what looks like a duration or a timestamp.
var timePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+(?:\.\d+)? ?(?:(?:[mnuµ]?s|secs?|(?:milli)?seconds?)\b|毫?秒)|\d{10,}|(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d:\d\d(?:\.\d+)?|` +
		`(?i:took|elapsed|duration|delay|time|after|耗时)\W{0,3}\d+(?:\.\d+)?`)
})

// foldLimit bounds the orderings that a new one is tried against.
const foldLimit = 500

// fold adds lines that the model has no schedule for, joining them to others that differ only in times.
func (o *orderings) fold(real models.Trial, as standing) *entry {
	for _, e := range o.entries[max(len(o.entries)-foldLimit, 0):] {
		if !e.foreign || e.Endless != real.Cut || !real.Cut && e.Exit != real.Exit || len(e.Lines) != len(real.Lines) {
			continue
		}
		if variable, same := differInTimes(e, real.Lines); same {
			if len(e.Variable) == 0 {
				o.loose = append(o.loose, e)
			}
			e.Variable, e.folded, e.values = variable, true, nil
			return e
		}
	}
	return o.add(&entry{Ordering: models.Ordering{Lines: real.Lines, Exit: real.Exit, Endless: real.Cut}, standing: as, foreign: true})
}

// differInTimes returns the variable parts that would make an entry cover other lines too.
func differInTimes(e *entry, other []string) (map[int][]lines.Range, bool) {
	variable := map[int][]lines.Range{}
	for i, line := range e.Lines {
		if len(e.Variable[i]) > 0 {
			variable[i] = e.Variable[i]
		}
		if _, same := lines.Match(line, e.Variable[i], other[i]); same {
			continue
		}
		times := timePattern().FindAllStringIndex(line, -1)
		variable[i] = slices.DeleteFunc(lines.Numbers(line), func(number lines.Range) bool {
			return !slices.ContainsFunc(times, func(t []int) bool { return number[0] < t[1] && number[1] > t[0] })
		})
		if _, same := lines.Match(line, variable[i], other[i]); !same {
			return nil, false
		}
	}
	// The same lines in another order are labels such as "timer 10ms", and no measurements.
	if slices.Equal(slices.Sorted(slices.Values(e.Lines)), slices.Sorted(slices.Values(other))) {
		return nil, false
	}
	return variable, true
}
