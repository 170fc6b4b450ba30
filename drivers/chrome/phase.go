package chrome

import (
	"math"
	"slices"

	"evbench/internal/timeline"
)

// A frame is one rendering step of a schedule. Chrome queues it shortly after a
// boundary of the frame clock, and runs queued tasks roughly by age. So the
// boundary must come after the task ahead of it is ready, and before the next is.
type frame struct {
	// first is the index of its first mark.
	first int
	// beat counts boundaries from the first frame's.
	beat float64
	// after and before bound the time of its boundary.
	after, before float64
	// rival is the index of a mark that queues a later task at once, or first if there is none.
	rival int
}

// planFrames chooses where in the frame clock the program starts.
func (c *course) planFrames(p *pace) {
	frames := c.frames()
	if len(frames) == 0 {
		// Idle periods follow frames, even ones that the program did not ask for.
		if slices.ContainsFunc(c.marks, func(m timeline.Mark) bool { return m.Kind == timeline.Idle }) && c.attempt%3 != 1 {
			p.Gate, p.Phase = true, framePeriod*c.random.Float64()*min(float64(c.attempt), 1)
		}
		return
	}
	after, before := math.Inf(-1), math.Inf(1)
	for _, f := range frames {
		after, before = max(after, f.after-f.beat*framePeriod), min(before, f.before-f.beat*framePeriod)
	}
	share := 0.5
	if c.attempt >= 2 {
		share = c.random.Float64()
	}
	boundary := after + max(0.3+c.margin, share*min(before-after, framePeriod/2)-0.3)
	p.Gate, p.Phase = true, framePeriod-math.Mod(boundary, framePeriod)
	if c.at(frames[0].first) < framePeriod {
		p.Phase = max(0, framePeriod-boundary)
	}
	for _, f := range frames {
		queued := hold{At: boundary + f.beat*framePeriod + 0.7 + c.margin, Exact: true}
		switch {
		case f.rival < f.first:
			c.steps[f.rival].Before = append(c.steps[f.rival].Before, queued)
		case c.restless || queued.At > f.before:
			c.steps[f.first-1].After = append(c.steps[f.first-1].After, queued)
		}
	}
}

func (c *course) frames() []frame {
	var frames []frame
	armed := map[timeline.Callback]int{}
	for i, mark := range c.marks {
		if mark.Op == timeline.Arm {
			armed[mark.Callback] = i
		}
	}
	for i, mark := range c.marks {
		if mark.Op != timeline.Enter || mark.Kind != timeline.Frame || i == 0 {
			continue
		}
		f := frame{first: i}
		if len(frames) > 0 {
			last := frames[len(frames)-1]
			if armed[mark.Callback] < last.first {
				continue
			}
			f.beat = last.beat + max(1, math.Round((c.at(i)-c.at(last.first))/framePeriod))
		}
		f.after = c.lastStart(i)
		f.before, f.rival = c.nextReady(i, armed)
		frames = append(frames, f)
	}
	return frames
}

// lastStart is when the task ahead of a mark began, or failing a mark for that, its last busy stretch.
func (c *course) lastStart(mark int) float64 {
	i := mark - 1
	for i > 0 && c.marks[i].Op != timeline.Enter && c.at(i)-c.at(i-1) < 1 {
		i--
	}
	if i > 0 && c.marks[i].Op != timeline.Enter {
		i--
	}
	return c.at(i)
}

// nextReady is when the first task after a frame is ready to run, with the mark that makes it so.
func (c *course) nextReady(first int, armed map[timeline.Callback]int) (at float64, rival int) {
	for i := first + 1; i < len(c.marks); i++ {
		mark := c.marks[i]
		arm := armed[mark.Callback]
		switch {
		case mark.Op == timeline.Print && c.marks[i-1].Op == timeline.Leave:
			// Perhaps a message, which leaves no mark when it is posted.
			return c.at(first), first
		case mark.Op != timeline.Enter || mark.Kind == timeline.Frame || mark.Kind == timeline.Idle || arm > first:
		case mark.Kind != timeline.Click && c.marks[arm].Asked < 1e6 && c.at(i)-c.at(first) < 1:
			return c.at(arm), arm
		default:
			return c.at(i), first
		}
	}
	return math.Inf(1), first
}
