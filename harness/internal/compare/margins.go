package compare

import (
	"context"
	"fmt"
	"slices"
	"time"

	"evbench/models"
	"evbench/programs"
	"evbench/results"
	"evbench/timeline"
)

// A wider search looks past the listed orderings, for what it would take to break the claims that hold.
type wider struct {
	// unlisted holds every ordering that needs more stall than the listed ones, up to reach.
	unlisted []results.Ordering
	reach    time.Duration
	// exhaustive says that no stall of any length gives another.
	exhaustive bool
}

// Widen searches at longer stalls until each claim that holds is guaranteed or has its margin. It needs the predictor open.
func (c *Claims) Widen(ctx context.Context, comparison *Comparison, program *programs.Program) {
	listed := comparison.prediction
	c.wider = wider{reach: c.Searched, exhaustive: listed.Exhaustive}
	claimed := c.Deterministic || len(program.Claims)+len(program.Exits.Codes) > 0 || program.Output != nil
	if !claimed || !listed.Complete() || c.settled(comparison, program) {
		return
	}
	known := map[string]bool{}
	for _, ordering := range listed.Orderings {
		known[ordering.Key()] = true
	}
	for reach, prediction := range comparison.predictor.Wider(ctx, c.Searched) {
		c.wider = wider{reach: reach, exhaustive: prediction.Exhaustive}
		for _, ordering := range slices.DeleteFunc(prediction.Orderings, func(o models.Ordering) bool { return known[o.Key()] }) {
			c.wider.unlisted = append(c.wider.unlisted, comparison.describe(&entry{Ordering: ordering, standing: predicted}))
		}
		if c.settled(comparison, program) {
			return
		}
	}
}

func (c *Claims) settled(comparison *Comparison, program *programs.Program) bool {
	result := comparison.Result(Test{})
	c.Check(&result, program)
	return !slices.ContainsFunc(result.Claims, func(claim results.Claim) bool { return claim.MarginOverMS != nil })
}

// qualify says how firmly a claim holds, given its likeliest counter-example among the listed orderings, or nil.
func (c Claims) qualify(claim *results.Claim, against *results.Ordering, keeps func(results.Ordering) bool) {
	if against == nil {
		// They are in order, the likeliest first.
		if at := slices.IndexFunc(c.wider.unlisted, func(o results.Ordering) bool { return !keeps(o) }); at >= 0 {
			against = &c.wider.unlisted[at]
		}
	}
	switch {
	case against == nil && c.wider.exhaustive:
		claim.Guaranteed, claim.Detail = true, "guaranteed by the loop, whatever the stall"
	case against == nil:
		claim.MarginOverMS = new(timeline.Milliseconds(max(c.wider.reach, c.Searched)))
		claim.Detail = fmt.Sprintf("by a margin of over %g ms, which is as far as the model looked", *claim.MarginOverMS)
	case against.Assumes.Rare():
		claim.Detail = "not guaranteed: " + unless(*against)
	default:
		claim.MarginMS = new(against.StallMS)
		claim.Detail = fmt.Sprintf("by a margin of %g ms: a stall that long breaks it", against.StallMS)
		if len(against.Assumes) > 0 {
			claim.Detail += " if " + against.Assumes.String()
		}
	}
}
