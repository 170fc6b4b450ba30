package compare

import (
	"fmt"

	"evbench/results"
)

// twins finds one result's orderings among another's.
type twins struct {
	result, other *results.Result
	byKey         map[string]int
	transcripts   []*transcript
}

func twinsIn(result, other *results.Result) *twins {
	t := &twins{result, other, map[string]int{}, make([]*transcript, len(other.Orderings))}
	for i, o := range other.Orderings {
		key := o.Key()
		if _, taken := t.byKey[key]; !taken || o.Seen() {
			t.byKey[key] = i
		}
	}
	return t
}

// of gives the other result's ordering with the same text, a seen one if there is any, and how near their durations are.
func (t *twins) of(o results.Ordering) (twin results.Ordering, like likeness, listed bool) {
	ours := transcriptOf(o.WithStderr(), t.result.NoiseMS)
	if at, found := t.byKey[o.Key()]; found && t.other.Orderings[at].Seen() {
		like, _ = t.compare(ours, at)
		return t.other.Orderings[at], like, true
	}
	// A part may be variable in one runtime alone, or a number may be rounded otherwise.
	for i, candidate := range t.other.Orderings {
		if candidate.Exit != o.Exit || len(candidate.Lines) != len(o.Lines) || len(candidate.StderrLines) != len(o.StderrLines) {
			continue
		}
		like, same := t.compare(ours, i)
		if same && candidate.Seen() {
			return candidate, like, true
		}
		// The model's wording of stderr rules nothing out.
		if same || !candidate.Seen() && candidate.Output().Matches(o.Lines) {
			twin, listed = candidate, true
		}
	}
	return twin, likeness{standing: results.Holds}, listed
}

func (t *twins) compare(ours transcript, index int) (likeness, bool) {
	if t.transcripts[index] == nil {
		t.transcripts[index] = new(transcriptOf(t.other.Orderings[index].WithStderr(), t.other.NoiseMS))
	}
	if like, same := ours.compare(*t.transcripts[index], true); same {
		return like, true
	}
	like, same := t.transcripts[index].compare(ours, true)
	like.ours, like.theirs = like.theirs, like.ours
	return like, same
}

// checkDurations lowers a claim's standing if an ordering that both runtimes printed states durations that are not near.
func (t *twins) checkDurations(claim *results.Claim) {
	observed := func(o results.Ordering) bool { return o.Sightings != nil && o.Observed > 0 }
	for i, o := range t.result.Orderings {
		if !observed(o) {
			continue
		}
		twin, like, _ := t.of(o)
		if !observed(twin) || like.standing.Status().Severity() <= claim.Standing.Status().Severity() {
			continue
		}
		claim.Standing, claim.Ordering = like.standing, i+1
		claim.Detail = fmt.Sprintf("a duration is %s here and %s in %s %s", like.ours, like.theirs, t.other.Runtime.Name, t.other.Runtime.Version)
		if like.standing == results.Unproven {
			claim.Ordering, claim.Detail = 0, claim.Detail+", but the machine was too busy to tell"
		}
	}
}
