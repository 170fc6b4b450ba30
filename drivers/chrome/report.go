package chrome

import (
	"math"
	"slices"
	"time"

	"evbench/drivers"
	"evbench/programs"
	"evbench/programs/modules"
	"evbench/timeline"
)

// kinds is indexed by the numbers that the probe uses.
var kinds = [...]timeline.Kind{timeline.Script, timeline.Timer, timeline.Frame, timeline.Idle, timeline.Task, timeline.Click}

// A report is one message from the probe. The last has an Ending and the record.
type report struct {
	Trial          uint32
	Stdout, Stderr string
	// Started is when the first script began, in milliseconds of Unix time.
	Started float64
	Aim     *aim

	Ending string
	// Marks holds six numbers for each: op, kind, index, time, delay asked for, and an index into Stacks or -1.
	Marks  []float64
	Stacks []string
	// Messages holds two numbers for each: an index into Stacks, and its wait.
	Messages []float64
	// Readings holds three numbers for each: clock, marks before it and value.
	Readings  []float64
	Draws     []float64
	Origin    float64
	Truncated bool
}

func (r *report) record(program *programs.Program) timeline.Record {
	record := timeline.Record{
		Watched:   slices.Clone(kinds[:]),
		Marks:     make([]timeline.Mark, 0, len(r.Marks)/6),
		Origin:    unixTime(r.Origin),
		Draws:     r.Draws,
		Truncated: r.Truncated,
	}
	// places holds where each callback was scheduled, and running that of the one under way.
	places, running := map[timeline.Callback]timeline.Place{}, timeline.Place{}
	place := func(stack float64) timeline.Place {
		return drivers.Locate(program, r.Stacks[int(stack)], func(frame programs.Frame) programs.Frame { return onDisk(program, frame) }).Within(running)
	}
	for m := range slices.Chunk(r.Messages, 2) {
		record.Messages = append(record.Messages, timeline.Message{Place: place(m[0]), Wait: timeline.Duration(m[1])})
	}
	for m := range slices.Chunk(r.Marks, 6) {
		mark := timeline.Mark{Op: timeline.Op(m[0]), At: timeline.Duration(m[3]), Asked: timeline.Duration(m[4])}
		if mark.Op != timeline.Print {
			mark.Callback = timeline.Callback{Kind: kinds[int(m[1])], Index: int(m[2])}
		}
		if m[5] >= 0 {
			mark.Place = place(m[5])
			places[mark.Callback] = mark.Place
		}
		switch mark.Op {
		case timeline.Enter:
			running = places[mark.Callback]
		case timeline.Leave:
			running = timeline.Place{}
		}
		record.Marks = append(record.Marks, mark)
	}
	for v := range slices.Chunk(r.Readings, 3) {
		record.Readings = append(record.Readings, timeline.Reading{Clock: timeline.Clock(v[0]), Marks: int(v[1]), Value: v[2]})
	}
	return record
}

func unixTime(ms float64) time.Time {
	return time.UnixMicro(int64(math.Round(ms * 1e3)))
}

// onDisk takes a frame from a served script to its file, whose first line lacks what announce put there.
func onDisk(program *programs.Program, frame programs.Frame) programs.Frame {
	frame.Path = program.ServedFile(frame.Path)
	if frame.Line == 1 && program.IsMapped(frame.Path) {
		source := modules.Disk{}.Source(frame.Path)
		frame.Column = max(frame.Column-(len(announce(source))-len(source)), 1)
	}
	return frame
}
