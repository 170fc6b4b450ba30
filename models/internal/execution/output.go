package execution

import (
	"slices"
	"strings"
	"time"

	"evbench/internal/lines"
	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
	"evbench/timeline"
)

const stderrKept = 4 << 10

// A Line is one line of stdout.
type Line struct {
	Text string
	// Site identifies the chain of calls that printed it.
	Site uint64
	// Loose marks text that only the real engine can word.
	Loose []lines.Range
}

type output struct {
	unfinished strings.Builder
	stderr     strings.Builder
	bytes      int
	// warm says that FirstWrite has been charged to the typical run.
	warm bool
}

// hostLog is console.log, which a probe marks.
func (x *Execution) hostLog(args engine.Args) engine.Value {
	text := x.VM.Text(args.At(0))
	x.print(text + "\n")
	if x.follower != nil {
		x.follower.printed()
	}
	if x.tracer != nil {
		x.tracer.marks = append(x.tracer.marks, tracedMark{timeline.Mark{Op: timeline.Print, Text: text}, x.Clock.Now()})
	}
	return engine.Undefined
}

// hostWrite takes a file descriptor and text.
func (x *Execution) hostWrite(args engine.Args) engine.Value {
	x.Unmeasured()
	if text := x.VM.Text(args.At(1)); args.At(0).Int() == 1 {
		x.print(text)
	} else {
		x.Complain(text)
	}
	return engine.Undefined
}

// Complain writes to stderr.
func (x *Execution) Complain(text string) {
	x.chargeWrite()
	if room := stderrKept - x.output.stderr.Len(); room > 0 {
		text, _ = dialect.Reword(text[:min(len(text), room)], x.Program.Source)
		x.output.stderr.WriteString(text)
	}
}

func (x *Execution) chargeWrite() {
	if !x.output.warm {
		x.output.warm = true
		x.Clock.Dawdle(x.FirstWrite)
	}
	x.Clock.Dawdle(30 * time.Microsecond)
}

func (x *Execution) print(text string) {
	x.chargeWrite()
	if x.output.bytes += len(text); x.output.bytes > MaxOutputBytes {
		panic(Flooded)
	}
	x.tracePrint(text)
	for {
		line, rest, complete := strings.Cut(text, "\n")
		if !complete {
			x.output.unfinished.WriteString(line)
			return
		}
		if x.output.unfinished.Len() > 0 {
			line = x.output.unfinished.String() + line
			x.output.unfinished.Reset()
		}
		if !x.addLine(line, x.VM.Site()) {
			x.Abandon()
		}
		text = rest
	}
}

// flushOutput ends a last line that has no newline.
func (x *Execution) flushOutput() bool {
	return x.output.unfinished.Len() == 0 || x.addLine(x.output.unfinished.String(), 0)
}

// addLine reports whether the guide, if any, printed the same.
func (x *Execution) addLine(text string, site uint64) bool {
	if lines.IsFrame(text) {
		return true
	}
	line := Line{Site: site}
	line.Text, line.Loose = dialect.Reword(text, x.Program.Source)
	if x.StandIns != nil && len(line.Loose) == 0 {
		line.Loose = x.StandIns(line.Text)
		slices.SortFunc(line.Loose, func(a, b lines.Range) int { return a[0] - b[0] })
	}
	x.outcome.Lines = append(x.outcome.Lines, line)
	return x.follower == nil || x.follower.accepts(line)
}
