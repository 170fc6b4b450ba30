package compare

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"evbench/models"
	"evbench/timeline"
)

// A search is what the model made of an ordering's lines alone.
type search struct {
	// listed is the ordering as a prediction would list it; nil if none would, at any stall.
	listed *models.Ordering
}

// explain judges a trial that the predicted set does not vouch for. Known is its ordering, or nil.
// Two things must hold: the model lists the ordering at some stall, and the trial's timestamps show that stall.
func (c *Comparison) explain(ctx context.Context, real models.Trial, known *entry, mode Mode) (*entry, []timeline.Expectation) {
	replay := c.predictor.Follow(ctx, real)
	if replay.Ordering == nil {
		return c.reject(real, known, replay), nil
	}
	if known == nil {
		known = c.add(&entry{Ordering: *replay.Ordering, standing: unjudged})
	}
	if known.standing == predicted || known.standing == refuted {
		return known, replay.Expectations
	}
	listed := c.listed(ctx, real, known, replay)
	switch {
	case listed != nil:
	case !replay.ReadClock || !c.prediction.SpeedBound && c.predictor.FollowReadings(ctx, real).Refuted:
		known.standing, known.reason = refuted, "a trial printed an ordering that the model lists at no stall"
		return known, nil
	default:
		known.reason = cmp.Or(c.prediction.Bound, "the program acts on the times that it reads, and a trial read times that the prediction does not cover")
		return known, replay.Expectations
	}
	if doubt := c.doubt(real, mode, replay, listed); doubt != "" {
		known.doubt = doubt
		if mode == Default {
			known.doubted++
		}
		return known, nil
	}
	if known.standing == unjudged || listed.Stall < known.Stall {
		known.Stall, known.Assumes = listed.Stall, listed.Assumes
	}
	known.standing = explained
	if known.Stall <= c.stall {
		known.standing = predicted // a search that went on would have listed it
	}
	return known, replay.Expectations
}

// listed gives a followed trial's ordering with its least stall, or nil if the model lists it at none.
func (c *Comparison) listed(ctx context.Context, real models.Trial, known *entry, replay models.Replay) *models.Ordering {
	if len(real.Marks)+len(real.Readings) == 0 || replay.Ordering.Stall <= c.stall && !c.searchedAllLike(replay.Ordering) {
		return replay.Ordering
	}
	if known.search == nil || c.prediction.Sampled {
		var lateness time.Duration
		if replay.ReadClock {
			lateness = 2 * max(replay.Stall, c.stall) // with room for the later trials that share this search
		}
		found := c.predictor.Search(ctx, real, lateness)
		if found.Ordering == nil && found.Refuted && replay.ReadClock {
			found.Ordering = c.predictor.SearchByTasks(ctx, real, replay)
		}
		known.search = &search{found.Ordering}
		if found.Ordering == nil && !found.Refuted {
			known.search.listed = replay.Ordering // the search met its limit, as a prediction would
		}
	}
	return known.search.listed
}

// searchedAllLike reports whether the prediction should hold an ordering that is within its stall.
// The search for those that assume something of the runtime has a small limit of its own.
func (c *Comparison) searchedAllLike(ordering *models.Ordering) bool {
	return c.prediction.Complete() && len(ordering.Assumes) == 0
}

// doubt says why a trial that the model can follow is not explained all the same, or is empty.
func (c *Comparison) doubt(real models.Trial, mode Mode, replay models.Replay, listed *models.Ordering) string {
	switch {
	case listed.Stall <= c.stall && c.searchedAllLike(listed):
		return "that needs no more than --stall, and yet is missing from the model's list"
	case listed.Stall <= c.stall, real.Cut:
		return ""
	}
	needs := fmt.Sprintf("that needs a stall of %.3g ms", timeline.Milliseconds(listed.Stall))
	switch timed := len(real.Marks) > 0; {
	case !timed && mode == Default: // the other modes put stalls in
		return needs + ", with no timestamps to show one"
	// The readings that the replay was given show any lateness of the clocks, which is the sum of many small delays.
	case timed && len(replay.Ordering.Assumes) == 0 && replay.Stall+granularity < listed.Stall-listed.Lateness():
		return fmt.Sprintf("%s, where the timestamps show %.3g ms", needs, timeline.Milliseconds(replay.Stall))
	}
	return ""
}

// weighDoubt leaves an ordering in doubt unjudged, unless most trials printed it. Bad luck does not strike most trials.
func (c *Comparison) weighDoubt(e *entry) {
	if e.doubt == "" || e.standing == refuted {
		return
	}
	e.reason = "a trial printed an ordering " + e.doubt
	if e.doubted > 1 {
		e.reason = fmt.Sprintf("%d of %d trials printed an ordering %s", e.doubted, c.trials, e.doubt)
	}
	if e.doubted > 2 && 2*e.doubted > c.trials || c.Borrowed && e.standing == unjudged {
		e.standing = refuted
	}
}

// Doubt says why some trial that the model followed was not explained, or is empty.
func (c *Comparison) Doubt() string {
	for _, e := range c.entries {
		if e.doubt != "" {
			return "a trial printed an ordering " + e.doubt
		}
	}
	return ""
}
