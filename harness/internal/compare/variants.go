package compare

import (
	"maps"
	"slices"

	"evbench/lines"
	"evbench/models"
)

// variant picks the ordering that a trial counts for, among those that the model's verdict does not
// tell apart: they differ in stderr, or in a part whose text the model cannot vouch for.
func (o *orderings) variant(found *entry, real models.Trial, stderr []string) *entry {
	if !o.countsStderr {
		stderr = nil
	}
	decisive := decisiveText(found.Output(), real.Lines, lines.Kind.Decides)
	if real.Cut || !o.countsStderr && len(decisive) == 0 {
		return found
	}
	var unseen []*entry
	for _, e := range o.entries {
		switch {
		case e.twin != nil && e.twin != found, e != found && e.twin == nil && !e.Matches(real.Lines, real.Exit, false):
		case !e.taken:
			unseen = append(unseen, e)
		case slices.Equal(e.decisive, decisive) && widen(&e.ErrorOutput, stderr):
			return e
		}
	}
	chosen := closest(unseen, real.Lines, stderr)
	if chosen == nil {
		chosen = &entry{Ordering: found.Ordering, standing: found.standing, reason: found.reason, foreign: found.foreign, ownErrors: found.ownErrors, twin: found}
		o.entries = append(o.entries, chosen)
	}
	if !chosen.ErrorOutput.Matches(stderr) {
		chosen.ErrorOutput, chosen.ownErrors = lines.Output{Lines: stderr}, true
	}
	chosen.taken, chosen.decisive = true, decisive
	return chosen
}

// closest picks the ordering that a trial is most like. The model may word stderr or a date
// otherwise than the runtime, which must not make two orderings of one. A count has to be right.
func closest(candidates []*entry, real, stderr []string) (best *entry) {
	most := -1
	for _, e := range candidates {
		agrees := func(kind lines.Kind) bool {
			is := func(k lines.Kind) bool { return k == kind }
			return slices.Equal(decisiveText(e.Output(), real, is), decisiveText(e.Output(), e.Lines, is))
		}
		score := 0
		for _, agreement := range []bool{agrees(lines.Value), e.ErrorOutput.Matches(stderr)} {
			if agreement {
				score++
			}
		}
		if score > most && (agrees(lines.Count) || e.standing != predicted) {
			best, most = e, score
		}
	}
	return best
}

// decisiveText gives what real lines have in an output's parts of some kinds.
func decisiveText(output lines.Output, real []string, wanted func(lines.Kind) bool) (texts []string) {
	for _, i := range slices.Sorted(maps.Keys(output.Variable)) {
		if i >= len(real) || !slices.ContainsFunc(output.Variable[i], func(part lines.Part) bool { return wanted(part.Kind) }) {
			continue
		}
		if parts, same := output.Match(i, real[i]); same {
			for _, part := range parts {
				if wanted(part.Kind) {
					texts = append(texts, part.In(real[i]))
				}
			}
		}
	}
	return texts
}

// widen reports whether other lines are an output's but for times, and if so makes it cover them.
func widen(output *lines.Output, other []string) bool {
	if len(other) != len(output.Lines) {
		return false
	}
	if output.Matches(other) {
		return true
	}
	variable := map[int][]lines.Part{}
	for i, line := range output.Lines {
		parts := output.Variable[i]
		if _, same := lines.Match(line, parts, other[i]); !same {
			parts = lines.Merge(parts, lines.Times(line))
			if _, same := lines.Match(line, parts, other[i]); !same {
				return false
			}
		}
		if len(parts) > 0 {
			variable[i] = parts
		}
	}
	if isPermutation(output.Lines, other) {
		return false
	}
	output.Variable = variable
	return true
}

// isPermutation finds the same lines in another order. They are labels such as "timer 10ms", and no measurements.
func isPermutation(a, b []string) bool {
	return !slices.Equal(a, b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
