package node

import (
	"encoding/binary"
	"math"
	"time"

	"evbench/drivers"
	"evbench/programs"
	"evbench/programs/modules"
	"evbench/timeline"
)

// The operations in the probe's log, numbered as in js/record.js. The first
// four are those of timeline.Op.
const (
	opArm = iota
	opEnter
	opLeave
	opPrint
	opWall
	opPerformance
	opDraw
	opRearm
	opDiscard
	opWatched
	opTruncated
	opOrigin
	opEnd
	opStack
	opPost
	opDeliver
)

// kinds is indexed by the numbers that js/record.js gives them.
var kinds = [...]timeline.Kind{timeline.Script, timeline.Timer, timeline.Sleep, timeline.Immediate, timeline.File}

// A row is one entry of the log. Times are in milliseconds.
type row struct {
	op, kind     int
	id           float64
	value, asked float64
	// stack numbers the stack of an Arm, and is negative if Node itself made the call.
	stack int
	place timeline.Place
}

const rowBytes = 6 * 8

func decodeRows(log []byte, program *programs.Program) []row {
	rows := make([]row, 0, len(log)/rowBytes)
	places := map[int]timeline.Place{}
	for len(log) >= rowBytes {
		column := func(i int) float64 { return math.Float64frombits(binary.NativeEndian.Uint64(log[8*i:])) }
		r := row{op: int(column(0)), kind: int(column(1)), id: column(2), value: column(3), asked: column(4), stack: int(column(5))}
		if r.kind < 0 || r.kind >= len(kinds) {
			break
		}
		log = log[rowBytes:]
		if r.op == opStack {
			text := log[:min(max(int(r.value), 0), len(log))]
			places[r.stack], log = drivers.Locate(program, string(text), onDisk), log[len(text):]
			continue
		}
		r.place = places[r.stack]
		rows = append(rows, r)
	}
	return rows
}

func onDisk(frame programs.Frame) programs.Frame {
	frame.Path = modules.PathOfURL(frame.Path)
	return frame
}

// A recording is one trial's part of a log.
type recording struct {
	timeline.Record
	// span and cpu are the time that passed and the processor time used, from
	// the script's start to its end. They are zero if it never ended.
	span, cpu time.Duration
}

// readLog splits a log into trials. clockOffset is the wall clock's lead over the monotonic one.
func readLog(log []byte, program *programs.Program, clockOffset float64) []recording {
	rows := decodeRows(log, program)
	var shared timeline.Record
	var starts []int
	for i, r := range rows {
		switch {
		case r.op == opWatched:
			shared.Watched = append(shared.Watched, kinds[r.kind])
		case r.op == opOrigin:
			shared.Origin = origin(r, clockOffset)
		case r.op == opEnter && kinds[r.kind] == timeline.Script:
			starts = append(starts, i)
		}
	}
	starts = append(starts, len(rows))
	recordings := make([]recording, len(starts)-1)
	for i := range recordings {
		recordings[i] = readTrial(rows[starts[i]:starts[i+1]], shared)
	}
	return recordings
}

// origin prefers the exact offset to the trial's own, which Date.now rounded
// down, unless the two show that a clock has been set since.
func origin(r row, clockOffset float64) time.Time {
	wall := r.value + 0.5
	if exact := r.id + clockOffset; math.Abs(exact-wall) < 20 {
		wall = exact
	}
	return time.UnixMicro(int64(wall * 1000))
}

func readTrial(rows []row, shared timeline.Record) recording {
	trial := recording{Record: shared}
	// Calls that threw, or that Node itself made, are not the program's.
	discarded := map[float64]bool{}
	for _, r := range rows {
		if r.op == opDiscard || r.op == opArm && r.stack < 0 {
			discarded[r.id] = true
		}
	}
	arms := map[float64]timeline.Mark{}
	posts := map[float64]row{}
	var counts [len(kinds)]int
	var readings [2]readingRun
	// placesByID holds where each callback was scheduled, and running that of the one under way.
	placesByID, running := map[float64]timeline.Place{}, timeline.Place{}
	ended := false
	for _, r := range rows {
		mark := timeline.Mark{Op: timeline.Op(r.op)}
		switch r.op {
		case opWall, opPerformance:
			readings[r.op-opWall].keep(&trial.Record, timeline.Clock(r.op-opWall), r.value)
			continue
		case opDraw:
			trial.Draws = append(trial.Draws, r.value)
			continue
		case opPost:
			posts[r.id] = r
			continue
		case opDeliver:
			if post := posts[r.id]; post.stack >= 0 {
				trial.Messages = append(trial.Messages, timeline.Message{Place: post.place, Wait: timeline.Duration(r.value - post.value)})
			}
			continue
		case opTruncated:
			trial.Truncated = true
			continue
		case opEnd:
			ended, trial.span, trial.cpu = true, timeline.Duration(r.value-rows[0].value), timeline.Duration(r.asked)
			continue
		case opPrint:
		case opArm, opRearm, opEnter, opLeave:
			arm, armed := arms[r.id]
			switch {
			case kinds[r.kind] == timeline.Script:
				mark.Kind = timeline.Script
			case discarded[r.id] || !armed && r.op != opArm:
				continue
			case r.op == opArm:
				r.place = r.place.Within(running)
				placesByID[r.id] = r.place
				mark = armOf(r, counts[r.kind])
				arms[r.id] = mark
				counts[r.kind]++
			case r.op == opRearm:
				mark = arm
			default:
				mark.Callback, running = arm.Callback, timeline.Place{}
				if r.op == opEnter {
					running = placesByID[r.id]
				}
			}
		default:
			continue
		}
		mark.At = timeline.Duration(r.value)
		trial.Marks = append(trial.Marks, mark)
	}
	trial.Truncated = trial.Truncated || !ended
	return trial
}

func armOf(r row, index int) timeline.Mark {
	mark := timeline.Mark{Op: timeline.Arm, Callback: timeline.Callback{Kind: kinds[r.kind], Index: index}, Place: r.place}
	if r.asked > 0 && !math.IsInf(r.asked, 1) {
		mark.Asked = timeline.Duration(r.asked)
	}
	return mark
}

// A readingRun follows the readings of one clock since the last mark. The probe
// thins them too, but it cannot tell which of its marks will be dropped here.
type readingRun struct{ marks, count, last int }

func (run *readingRun) keep(record *timeline.Record, clock timeline.Clock, value float64) {
	if run.marks != len(record.Marks) {
		*run = readingRun{marks: len(record.Marks)}
	}
	if run.count > timeline.ReadingsKept {
		record.Readings[run.last].Value = value
		return
	}
	run.count++
	run.last = len(record.Readings)
	record.Readings = append(record.Readings, timeline.Reading{Clock: clock, Marks: run.marks, Value: value})
}
