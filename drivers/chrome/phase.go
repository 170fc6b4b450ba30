package chrome

import (
	"math"
	"slices"

	"evbench/timeline"
)

// frameLatency is about how long after a boundary of the frame clock its frame is queued.
const frameLatency = 0.4

// A frame is one rendering step of a schedule. Chrome runs queued tasks roughly
// by age, so it must be queued after the task ahead of it, and before the next.
type frame struct {
	// first is the index of its first mark.
	first int
	// beat counts boundaries from the first frame's.
	beat float64
	// after and before bound the time at which it is queued.
	after, before float64
	// cut is the index of the mark at which to wait for it, so that what the task
	// does next queues behind it. It is -1 if waiting at the task's end will do.
	cut int
}

// planStart chooses how the program starts, and waits for frames where they must overtake.
//
// Behind the gate, frames are regular and the page has no work of its own left.
// Without it, the first frame comes some milliseconds after the thread is first
// free, whatever the phase, and the second can follow at once.
func (c *course) planStart() *pace {
	frames := c.frames()
	gated := c.gate
	if c.irregular(frames) {
		gated = c.gateIrregular
	}
	if !gated && len(frames) < 2 {
		// Waiting for a phase would only give the first frame time to get ready.
		return &pace{}
	}
	if !gated {
		frames = frames[1:]
	}
	if len(frames) == 0 {
		// Idle periods follow frames, even ones that the program did not ask for.
		p := &pace{Gate: true, Phase: 1}
		if c.varies >= startAndClicks {
			p.Phase += c.random.Float64() * (framePeriod - 1)
		}
		return p
	}
	after, before := math.Inf(-1), math.Inf(1)
	for _, f := range frames {
		after, before = max(after, f.after-f.beat*framePeriod), min(before, f.before-f.beat*framePeriod)
	}
	share := 0.5
	if c.varies >= framesAndResponses {
		share = c.random.Float64()
	}
	queued := after + max(0.3+c.margin, share*min(before-after, framePeriod/2))
	for _, f := range frames {
		c.awaitFrame(f, queued+f.beat*framePeriod)
	}
	boundary := queued - frameLatency
	if gated && c.at(frames[0].first) < framePeriod {
		return &pace{Gate: true, Phase: max(0.5, framePeriod-boundary)}
	}
	return &pace{Gate: gated, Phase: framePeriod - math.Mod(boundary+2*framePeriod, framePeriod)}
}

// irregular reports whether the first frames are unlike any on a steady clock.
func (c *course) irregular(frames []frame) bool {
	if len(frames) == 0 {
		return false
	}
	first := frames[0]
	requested := c.at(c.armed[c.marks[first.first].Callback])
	idleFirst := slices.ContainsFunc(c.marks[:first.first], func(m timeline.Mark) bool { return m.Op == timeline.Enter && m.Kind == timeline.Idle })
	return requested < epsilon && (idleFirst || first.after > framePeriod-2) ||
		len(frames) > 1 && frames[1].before < first.after+framePeriod-1
}

func (c *course) awaitFrame(f frame, queued float64) {
	until := hold{At: queued + 0.3 + c.margin, Exact: true}
	switch {
	case f.cut >= 0:
		c.steps[f.cut].Then = append(c.steps[f.cut].Then, until)
	case queued > f.before || c.spin && until.At < f.before:
		c.steps[f.first-1].After = append(c.steps[f.first-1].After, until)
	}
}

func (c *course) frames() []frame {
	var frames []frame
	for i, mark := range c.marks {
		if mark.Op != timeline.Enter || mark.Kind != timeline.Frame || i == 0 {
			continue
		}
		f := frame{first: i, after: c.lastStart(i), before: math.Inf(1), cut: -1}
		if len(frames) > 0 {
			last := frames[len(frames)-1]
			if c.armed[mark.Callback] < last.first {
				continue
			}
			f.beat = last.beat + max(1, math.Round((c.at(i)-c.at(last.first))/framePeriod))
		}
		c.findRival(&f)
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

// findRival bounds a frame by the first task after it that does not depend on it.
func (c *course) findRival(f *frame) {
	for i := f.first + 1; i < len(c.marks); i++ {
		mark, arm := c.marks[i], c.armed[c.marks[i].Callback]
		switch {
		case mark.Op == timeline.Print && c.marks[i-1].Op == timeline.Leave && c.message:
			// Perhaps a message, and posting one leaves no mark.
			f.before, f.cut = c.at(f.first), c.guessPosting(f.first)
			return
		case mark.Op != timeline.Enter || mark.Kind == timeline.Frame || arm > f.first:
		case mark.Kind == timeline.Idle:
			if c.idleTimeout {
				f.before = min(f.before, c.at(i)+1.5)
			}
		case c.queuedAtOnce(i, f.first):
			f.before, f.cut = c.at(arm), arm-1
			return
		default:
			f.before = min(f.before, c.at(i))
			return
		}
	}
}

// guessPosting returns a mark after which a message may have been posted, among
// those just ahead of a frame.
func (c *course) guessPosting(frame int) int {
	guesses := []int{frame - 1}
	for i := frame - 2; i >= 0 && c.at(i) > c.at(frame)-1; i-- {
		if i == 0 || c.marks[i].Op == timeline.Arm {
			guesses = append(guesses, i)
		}
	}
	return guesses[c.lookBack%len(guesses)]
}

// queuedAtOnce reports whether the callback entered at a mark joined the queue as it
// was armed. It did not if, ahead of the frame, it was passed by one armed later.
func (c *course) queuedAtOnce(entered, frame int) bool {
	mark := c.marks[entered]
	arm := c.armed[mark.Callback]
	return arm > 0 && timeline.Milliseconds(c.marks[arm].Asked) < 1 && c.at(entered)-c.at(frame) < epsilon &&
		!slices.ContainsFunc(c.marks[arm:frame], func(m timeline.Mark) bool { return m.Op == timeline.Enter && c.armed[m.Callback] > arm })
}
