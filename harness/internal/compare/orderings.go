package compare

import (
	"cmp"
	"fmt"
	"strings"

	"evbench/lines"
	"evbench/models"
	"evbench/results"
)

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
	search   *search
	// doubt is why the latest of some trials that the model followed was not explained, and doubted counts the default ones.
	doubt   string
	doubted int
	// foreign says that the lines are a trial's, and the model has no schedule for them.
	foreign, folded bool
	// These count the trials of each mode that printed it, and steered those that were aimed at it.
	observed, stressed, reached, steered int
	// longest is the most lines that one of its trials printed.
	longest int
	script  string
	trace   *results.Trace
	// printed and complained hold its trials' stdout and stderr.
	printed, complained printings
	// taken says that variant has given it a trial, and decisive is what that printed in the parts that decide.
	taken    bool
	decisive []string
	// ownErrors says that ErrorOutput is a trial's, as the model words it otherwise.
	ownErrors bool
	// twin is the entry that it was split from, whose stdout is the same to the model.
	twin *entry
}

// stdout is a twin's where there is one, as later trials may have widened that.
func (e *entry) stdout() lines.Output { return cmp.Or(e.twin, e).Output() }

type orderings struct {
	entries []*entry
	// exact finds by their text the entries with no variable part; loose holds the others.
	exact map[string]*entry
	loose []*entry
	// countsStderr makes what a program itself writes to stderr a part of its ordering.
	countsStderr bool
}

func textOf(all []string, exit int) string {
	return fmt.Sprint(exit, len(all), " ") + strings.Join(all, "\n")
}

func (o *orderings) add(e *entry) *entry {
	o.entries = append(o.entries, e)
	if len(e.Variable) > 0 || e.Endless || e.Inexact {
		o.loose = append(o.loose, e)
	}
	if text := textOf(e.Lines, e.Exit); len(e.Variable) == 0 && !e.Endless && o.exact[text] == nil {
		o.exact[text] = e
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
func (e *entry) note(real models.Trial, stderr string, errorLines []string, mode Mode) {
	if e.observed+e.stressed+e.reached == 0 {
		e.Stderr = stderr
	}
	e.longest = max(e.longest, len(real.Lines))
	if len(e.Variable) > 0 || e.Inexact || e.foreign {
		e.printed.add(real.Lines, mode)
	}
	if e.taken && len(e.ErrorOutput.Lines) > 0 {
		e.complained.add(errorLines, mode)
	}
}

// foldLimit bounds the orderings that a new one is tried against.
const foldLimit = 500

// fold adds lines that the model has no schedule for, joining them to others that differ only in times.
func (o *orderings) fold(real models.Trial, as standing) *entry {
	for _, e := range o.entries[max(len(o.entries)-foldLimit, 0):] {
		if !e.foreign || e.Endless != real.Cut || !real.Cut && e.Exit != real.Exit || len(e.Lines) != len(real.Lines) {
			continue
		}
		if output := e.Output(); e.twin == nil && widen(&output, real.Lines) {
			if len(e.Variable) == 0 {
				o.loose = append(o.loose, e)
			}
			e.Variable, e.folded = output.Variable, true
			return e
		}
	}
	return o.add(&entry{Ordering: models.Ordering{Lines: real.Lines, Exit: real.Exit, Endless: real.Cut}, standing: as, foreign: true})
}
