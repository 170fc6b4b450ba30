package hunt

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"evbench/drivers/delay"
	"evbench/results"
	"evbench/timeline"
)

const (
	// ReplayName is the file that a Replay is saved as.
	ReplayName   = "replay.json"
	replaySchema = 1
	// DefaultReplays is how often a replay must pass, as one pass may be luck.
	DefaultReplays = 3
	// mostStandIns bounds the operations that are delayed, one run each, in place of one that is gone.
	mostStandIns = 12
)

// A Replay is the delays that make a command fail, in a form that outlives edits to its code.
type Replay struct {
	Schema  int      `json:"replay_schema"`
	Command []string `json:"command"`
	Test    string   `json:"test,omitempty"`
	// TimeoutMS is when a run counts as a hang.
	TimeoutMS int64 `json:"timeout_ms"`
	delay.Plan
	// Overtakers has the other side of the race for each hold, so that a replay names it without looking for it again.
	Overtakers []delay.Name `json:"overtakers"`
	// Lines has the text of each line that the plan names, by which it is found again when it moves.
	Lines []sourceLine `json:"lines"`
}

func (h *hunter) newReplay(found *finding) *Replay {
	replay := &Replay{Schema: replaySchema, Command: h.Command.Args, Test: found.test(), TimeoutMS: h.timeout().Milliseconds(), Plan: found.plan}
	// Only the deadlines that were running during a delay matter.
	running := map[delay.Call]bool{}
	runningSites := map[delay.Site]bool{}
	for _, timer := range found.run.Operations {
		ended := cmp.Or(timer.Ran, timer.Cleared, timer.Thread.Last)
		if timer.IsTimer() && slices.ContainsFunc(found.run.Delays, func(d *delay.Delay) bool { return timer.Begun <= d.To && d.From <= ended }) {
			running[timer.Call], runningSites[timer.Site] = true, true
		}
	}
	replay.Deadlines = slices.DeleteFunc(slices.Clone(replay.Deadlines), func(site delay.Site) bool { return !runningSites[site] })
	replay.Allowances = slices.DeleteFunc(slices.Clone(replay.Allowances), func(a delay.Allowance) bool { return !running[a.Timer] })
	replay.Overtakers = make([]delay.Name, len(found.races))
	for i, r := range found.races {
		if r.overtaker != nil {
			replay.Overtakers[i] = h.coverage.name(r.overtaker)
		}
	}
	replay.Lines = quoteLines(h.Command.Dir, replay.places())
	return replay
}

// places points to every place that the replay names.
func (r *Replay) places() []*timeline.Place {
	var sites []*delay.Site
	addName := func(name *delay.Name) { sites = append(sites, &name.Site, &name.Chain.Site) }
	for i := range r.Holds {
		addName(&r.Holds[i].Operation)
		addName(&r.Holds[i].Until)
	}
	for i := range r.Overtakers {
		addName(&r.Overtakers[i])
	}
	for i := range r.Deadlines {
		sites = append(sites, &r.Deadlines[i])
	}
	for i := range r.Allowances {
		sites = append(sites, &r.Allowances[i].Timer.Site)
	}
	var places []*timeline.Place
	for _, site := range sites {
		places = append(places, &site.Place, &site.Own, &site.Outer)
	}
	return slices.DeleteFunc(places, func(place *timeline.Place) bool { return !place.Known() })
}

// races prefers the overtakers that the hunt found to those that one run suggests.
func (r *Replay) races(f *failure) []race {
	races := guessRaces(f)
	for i, guessed := range races {
		at := slices.Index(r.Holds, guessed.Hold)
		if at < 0 || at >= len(r.Overtakers) {
			continue
		}
		for _, operation := range ranDuring(guessed.Delay, finished(f.run.Trace)) {
			if operation.Is(r.Overtakers[at]) {
				races[i].overtaker = operation
			}
		}
	}
	return races
}

// JSON is the text of replay.json.
func (r *Replay) JSON() (string, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return text.String(), err
}

// ReadReplay loads a replay.json.
func ReadReplay(path string) (*Replay, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var replay Replay
	err = json.Unmarshal(data, &replay)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: not a replay, or a damaged one: %w", path, line, err)
	}
	isValid := func(hold delay.Hold) bool {
		return hold.Operation.Known() && (hold.Phase == delay.Start || hold.Phase == delay.Done)
	}
	switch {
	case replay.Schema > replaySchema:
		return nil, fmt.Errorf("%s is from a newer evbench: upgrade this one", path)
	case replay.Schema != replaySchema:
		return nil, fmt.Errorf("%s is not a replay: give the %s that 'evbench hunt' saved", path, ReplayName)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	case len(replay.Holds) == 0 || slices.ContainsFunc(replay.Holds, func(hold delay.Hold) bool { return !isValid(hold) }):
		return nil, fmt.Errorf("%s is damaged: it needs holds, each with an operation and a phase", path)
	}
	return &replay, nil
}

// Run runs a command under the replay's delays until it fails, at most options.Runs times. It first moves the
// replay's places to where their lines now are.
func (r *Replay) Run(ctx context.Context, options Options) (results.File, error) {
	options.Timeout = cmp.Or(options.Timeout, time.Duration(r.TimeoutMS)*time.Millisecond)
	options.Command.HasFailed = func(output string, _ time.Duration) bool {
		return failedSummary().MatchString(plain(output)) && slices.Contains(failingTests(output), r.Test)
	}
	h := newHunter(ctx, options)
	return h.conclude(ctx, h.runReplay(ctx, r))
}

func (h *hunter) runReplay(ctx context.Context, replay *Replay) error {
	relocate(h.Command.Dir, replay.places(), replay.Lines)
	plan := replay.Plan
	var last *delay.Run
	fitted := false
	for h.report.Runs < h.Runs && h.report.Outcome == "" {
		var err error
		last, err = h.replayOnce(ctx, replay, plan)
		if err != nil {
			return err
		}
		fitted = fitted || len(unused(plan, last)) == 0
	}
	h.report.Explanation = cmp.Or(h.report.Explanation, "The command passes under the delays that made it fail.")
	if fitted || h.report.Outcome != "" {
		return nil
	}
	return h.tryStandIns(ctx, replay, plan, last)
}

// replayOnce settles the outcome if the run fails, or reaches no Node.
func (h *hunter) replayOnce(ctx context.Context, replay *Replay, plan delay.Plan) (*delay.Run, error) {
	run, err := h.runOnce(ctx, "replaying", plan)
	if err != nil {
		return nil, err
	}
	h.report.Runs++
	h.report.Replayed = &results.Tally{Of: h.report.Runs}
	switch failed := h.failureOf(run, plan, h.report.Runs); {
	case run.Failed() && len(run.Delays) == 0:
		h.describe(failed)
		h.report.Outcome = results.Failing
		h.report.Explanation = fmt.Sprintf("The command %s before any of the replay's delays takes effect.", failed.kind)
	case run.Failed():
		if replay.Test != "" && !slices.Contains(failed.tests, replay.Test) {
			h.report.Notes = append(h.report.Notes, `This may be another failure: the replay was saved for the test "`+replay.Test+`".`)
		}
		h.publish(&finding{failure: failed, races: replay.races(failed), replayed: results.Tally{Failed: 1, Of: h.report.Runs}})
	case len(run.Nodes) == 0:
		h.reportUnreached()
	}
	return run, nil
}

func unused(plan delay.Plan, run *delay.Run) []delay.Hold {
	return slices.DeleteFunc(slices.Clone(plan.Holds), func(hold delay.Hold) bool {
		return slices.ContainsFunc(run.Delays, func(d *delay.Delay) bool { return d.Hold == hold })
	})
}

// tryStandIns serves a fix that rewrote the delayed line: it delays, in turn, each like operation of that file.
func (h *hunter) tryStandIns(ctx context.Context, replay *Replay, plan delay.Plan, passed *delay.Run) error {
	gone := unused(plan, passed)[0]
	at := slices.Index(plan.Holds, gone)
	standIns := likeOperations(gone.Operation, passed.Trace)
	used := 0
	for _, standIn := range standIns {
		if len(standIns) > mostStandIns || h.report.Outcome != "" {
			break
		}
		changed := plan
		changed.Holds = slices.Clone(plan.Holds)
		changed.Holds[at].Operation = standIn.ByCount()
		if awaited := likeOperations(gone.Until, passed.Trace); len(awaited) == 1 {
			changed.Holds[at].Until = awaited[0].ByCount()
		}
		run, err := h.replayOnce(ctx, replay, changed)
		if err != nil {
			return err
		}
		if len(unused(changed, run)) < len(unused(plan, passed)) {
			used++
		}
	}
	missing := results.Operation{What: gone.Operation.What, Place: gone.Operation.Place}
	if used > 0 {
		h.report.Notes = append(h.report.Notes, fmt.Sprintf("The code of %s has changed, so each %s of that file was delayed in its place.", missing, missing.What))
	} else if h.report.Outcome == "" {
		h.report.Outcome = results.Outdated
		h.report.Explanation = fmt.Sprintf("The command passes, but the replay no longer fits it: %s was not there to delay. Hunt again.", missing)
	}
	return nil
}

// likeOperations lists those of the same kind and file as a name. If they are many, they must also come from the same line
// of the project.
func likeOperations(name delay.Name, trace delay.Trace) []*delay.Operation {
	like := slices.DeleteFunc(slices.Clone(trace.Operations), func(o *delay.Operation) bool {
		return o.What != name.What || o.Place.File != name.Place.File
	})
	if len(like) > mostStandIns {
		like = slices.DeleteFunc(like, func(o *delay.Operation) bool { return o.Outer != name.Outer })
	}
	return like
}
