package browser

import (
	"cmp"
	"slices"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
	"evbench/timeline"
)

const (
	// clickLatency is the most that a click takes to reach the page.
	clickLatency = 8 * time.Millisecond
	// After input, other tasks wait for the next frame, but no longer than maxDeferral.
	maxDeferral = 50 * time.Millisecond
)

type input struct {
	// deferral is the task that ends the wait for a frame, or nil.
	deferral *task
	// deferredTurns lists the turns picked during such a wait.
	deferredTurns []int
}

// expectClicks sends each click directive as a press and a release.
func (p *page) expectClicks() {
	clicks := p.x.Program.Clicks
	indexes := make([]int, len(clicks))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(clicks[a].At, clicks[b].At) })
	var previous *task
	for _, index := range indexes {
		previous = p.expectClick(clicks[index], index, previous)
	}
}

// expectClick returns the task of the release.
func (p *page) expectClick(click programs.Click, index int, after *task) *task {
	origin := &execution.Callback{API: "click"}
	var target engine.Value
	release := p.newTask("input", origin, func() {
		p.runSteps(origin, p.ask("release", target))
		if p.ask("isClickable", target).True() {
			p.x.Mark(timeline.Enter, timeline.Callback{Kind: timeline.Click, Index: index})
			p.runSteps(origin, p.ask("click", target))
		}
		p.deferTasks()
	})
	press := p.newTask("input", origin, func() {
		target = p.ask("aim", p.vm.String(click.Selector))
		if p.runSteps(origin, p.ask("press", target)) == 0 {
			// Nothing heard the press, so nothing can tell that it was a task of its own.
			p.remove(release)
			release.run()
			return
		}
		p.deferTasks()
		p.expect(release, p.x.Clock.Now(), p.x.Clock.Now())
	})
	press.priority, release.priority, press.after = inputPriority, inputPriority, after
	at := p.turns[0].Add(click.At)
	p.expect(press, at, at.Add(clickLatency))
	return release
}

// deferTasks makes everything but input wait for the frame that shows the input's effect.
func (p *page) deferTasks() {
	p.stopDeferring()
	p.input.deferral = p.newTask("input", &execution.Callback{}, p.stopDeferring)
	p.input.deferral.priority = background
	end := p.x.Clock.Now().Add(maxDeferral)
	p.expect(p.input.deferral, end, end)
}

func (p *page) stopDeferring() {
	p.remove(p.input.deferral)
	p.input.deferral = nil
}

// lastRipening is the latest turn, up to one given, at which due tasks joined their queues. None does while they are deferred.
func (p *page) lastRipening(turn int) int {
	for slices.Contains(p.input.deferredTurns, turn) {
		turn--
	}
	return turn
}

func (p *page) deferring() bool { return p.input.deferral != nil }

func (p *page) deferred(t *task) bool {
	return p.deferring() && t.priority != inputPriority && t != p.frames.task && t != p.input.deferral
}
