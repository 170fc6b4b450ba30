package browser

import (
	"cmp"
	"slices"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/programs"
	"evbench/timeline"
)

// expectClicks sends each click directive as a press and a release.
func expectClicks(a *agent, frames *frames) {
	clicks := a.x.Program.Clicks
	indexes := make([]int, len(clicks))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(i, j int) int { return cmp.Compare(clicks[i].At, clicks[j].At) })
	var previous *scheduler.Task
	for _, index := range indexes {
		a.needsCurrentScheduler("a real click")
		previous = expectClick(a, frames, clicks[index], index, previous)
	}
}

// expectClick returns the task of the release.
func expectClick(a *agent, frames *frames, click programs.Click, index int, after *scheduler.Task) *scheduler.Task {
	origin := &execution.Callback{API: "click"}
	var target engine.Value
	release := a.tasks.NewTask("input", origin, func() {
		a.runSteps(origin, a.ask("release", target))
		if a.ask("isClickable", target).True() {
			a.x.Mark(timeline.Enter, timeline.Callback{Kind: timeline.Click, Index: index})
			a.runSteps(origin, a.ask("click", target))
		}
		a.tasks.DeferUntilFrame()
	})
	press := a.tasks.NewTask("input", origin, func() {
		if frames.blockers > 0 {
			a.x.Unmodelled("a click before a style sheet has let the page be shown")
		}
		target = a.ask("aim", a.vm.String(click.Selector))
		if a.runSteps(origin, a.ask("press", target)) == 0 {
			// The two are sent together. With no listener to hold the thread up, nothing comes between them.
			a.tasks.Cancel(release)
			release.Run()
			return
		}
		a.tasks.DeferUntilFrame()
		a.tasks.Expect(release, a.x.Clock.Now(), a.x.Clock.Now())
	})
	press.Priority, release.Priority, press.After = scheduler.Input, scheduler.Input, after
	at := a.tasks.Start().Add(click.At)
	a.tasks.Expect(press, at, at.Add(costs.ClickLatency))
	return release
}
