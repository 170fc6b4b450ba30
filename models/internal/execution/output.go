package execution

import (
	"iter"
	"strings"

	"evbench/lines"
	"evbench/models/internal/dialect"
	"evbench/models/internal/digest"
	"evbench/timeline"
)

const stderrKept = 4 << 10

// A Line is one line that the program printed.
type Line struct {
	Text string
	// Site identifies the chain of calls that printed it.
	Site uint64
	// PrintedAt is the line of that call, and is set only for a block of an article.
	PrintedAt int
	// Loose marks text that only the real runtime can word.
	Loose []lines.Part
	// Inexact says that the last digits of its numbers may be another engine's.
	Inexact  bool
	Progress Progress
}

// Progress is what a program had done by the time it printed a line.
type Progress struct {
	// Readings counts those of its clocks, with a run of them from one place as one.
	Tasks, Readings int
	// Spun says that it had busy-waited, and Unrecorded that it had read a clock in a way that no probe records.
	Spun, Unrecorded bool
}

type output struct {
	// unfinished holds the last line of stdout, and unfinishedError that of stderr, until its newline.
	unfinished, unfinishedError strings.Builder
	// localized holds the text made for the user's locale, and whether each has been printed.
	localized map[string]bool
	reworded  []*message
	stderr    strings.Builder
	bytes     int
	// printed stands for all of stdout, and for stderr if that is counted.
	printed digest.Digest
}

// LinesPrinted counts the lines so far.
func (x *Execution) LinesPrinted() int { return len(x.outcome.Lines) }

// hostLog is console.log, which a probe marks.
func (x *Execution) hostLog(text string) {
	x.print(text + "\n")
	if x.follower != nil {
		x.follower.Printed()
	}
	if x.tracer != nil {
		x.tracer.marks = append(x.tracer.marks, tracedMark{timeline.Mark{Op: timeline.Print, Text: text}, x.Clock.Now()})
	}
}

// hostWrite takes a file descriptor and text.
func (x *Execution) hostWrite(descriptor int, text string) {
	x.Unmeasured()
	if descriptor == 1 {
		x.print(text)
	} else {
		x.Complain(text)
		x.printError(text)
	}
}

// hostComplain takes text that the runtime writes to stderr, and not the program.
func (x *Execution) hostComplain(text string) {
	x.Unmeasured()
	x.Complain(text)
}

// Complain writes to stderr.
func (x *Execution) Complain(text string) {
	x.chargePrint()
	if room := stderrKept - x.output.stderr.Len(); room > 0 {
		text, _ = dialect.Reword(text[:min(len(text), room)], x.sources...)
		x.output.stderr.WriteString(text)
	}
}

func (x *Execution) print(text string) {
	x.chargePrint()
	x.record(1, text)
	x.tracer.print(text)
	for line := range completeLines(&x.output.unfinished, text) {
		if !x.addLine(line, x.VM.Site()) {
			x.Abandon()
		}
	}
}

// printError keeps what the program itself writes to stderr, if that is part of an ordering.
func (x *Execution) printError(text string) {
	if !x.CountsStderr {
		return
	}
	x.record(2, text)
	for line := range completeLines(&x.output.unfinishedError, text) {
		if !lines.IsFrame(line) {
			x.outcome.ErrorLines = append(x.outcome.ErrorLines, x.newLine(line, x.VM.Site()))
		}
	}
}

func (x *Execution) record(descriptor int, text string) {
	x.output.printed.Int(descriptor)
	x.output.printed.String(text)
	x.output.bytes += len(text)
	if x.output.bytes > MaxOutputBytes {
		panic(Flooded)
	}
}

// completeLines yields the lines that text completes, and leaves the rest in unfinished.
func completeLines(unfinished *strings.Builder, text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range strings.Lines(text) {
			line, complete := strings.CutSuffix(piece, "\n")
			if !complete || unfinished.Len() > 0 {
				unfinished.WriteString(line)
				line = unfinished.String()
			}
			if complete {
				unfinished.Reset()
				if !yield(line) {
					return
				}
			}
		}
	}
}

// flushOutput ends the last lines, if they have no newline.
func (x *Execution) flushOutput() bool {
	if last := x.output.unfinishedError.String(); last != "" {
		x.outcome.ErrorLines = append(x.outcome.ErrorLines, x.newLine(last, 0))
	}
	accepted := x.output.unfinished.Len() == 0 || x.addLine(x.output.unfinished.String(), 0)
	x.outcome.ReworkedLocalized, x.outcome.ReworkedMessage = x.output.reworkedLocalized(), x.output.reworkedMessage()
	return accepted
}

// addLine reports whether the guide, if any, printed the same.
func (x *Execution) addLine(text string, site uint64) bool {
	if lines.IsFrame(text) {
		return true
	}
	line := x.newLine(text, site)
	if x.Program.Output != nil {
		line.PrintedAt = x.Place().MainLine()
	}
	x.outcome.Lines = append(x.outcome.Lines, line)
	return x.follower == nil || x.accepts(line)
}

func (x *Execution) newLine(text string, site uint64) Line {
	text, open := dialect.Reword(text, x.sources...)
	if x.StandIns != nil && len(open) == 0 {
		open = x.StandIns(text)
	}
	return Line{
		Text: text, Site: site, Inexact: x.Inexact,
		Loose:    lines.Merge(lines.Merge(x.output.findReworded(text), lines.Parts(open, lines.Text)), x.output.findLocalized(text)),
		Progress: Progress{Tasks: x.tasks, Readings: x.readings.Fresh, Spun: x.readings.Spun, Unrecorded: x.readings.Unrecorded},
	}
}
