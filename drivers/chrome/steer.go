package chrome

import (
	"context"
	"slices"

	"evbench/drivers"
	"evbench/timeline"
)

// maxSteered bounds the marks that are followed, so that the plan fits in a header.
const maxSteered = 800

// Steer makes one fresh trial that spins where the schedule loses time, and
// starts where the frame clock will then tick as the schedule has it.
func (d *Driver) Steer(ctx context.Context, job drivers.Job, schedule []timeline.Mark, attempt int) (drivers.Trial, drivers.Script, error) {
	course := newCourse(schedule[:min(len(schedule), maxSteered)], attempt)
	job.Program = course.planInput(job.Program)
	s, err := d.begin(ctx, job)
	if err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	pace := course.pace()
	if tick := d.tick.Load(); tick != nil && !pace.Gate && pace.Phase > 0 && course.knownTick {
		pace.Tick = *tick
	}
	s.overlap.alone, s.cached = true, !pace.Gate && course.cached
	l, err := s.trial(ctx, s.plan(pace))
	if err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	if tick, ok := lastTick(l.trial.Record); ok {
		d.tick.Store(&tick)
	}
	script, err := standalone(l)
	return l.trial, script, err
}

// lastTick is the timestamp of a trial's last frame, in milliseconds of Unix time.
func lastTick(record timeline.Record) (float64, bool) {
	for i, reading := range slices.Backward(record.Readings) {
		if reading.Marks == 0 || i > 0 && record.Readings[i-1].Marks == reading.Marks {
			continue
		}
		if mark := record.Marks[reading.Marks-1]; mark.Op == timeline.Enter && mark.Kind == timeline.Frame {
			return float64(record.Origin.UnixMicro())/1e3 + reading.Value, true
		}
	}
	return 0, false
}
