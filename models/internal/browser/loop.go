package browser

import (
	"slices"
	"time"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

// Tasks take no time, but a chain of them must reach a timer in the end. After
// freeTasks in a row, each takes taskCost.
const (
	freeTasks = 1200
	taskCost  = 50 * time.Microsecond
)

// A page is the state of one execution: an agent, and the sources of its tasks.
type page struct {
	agent
	timers  timers
	frames  frames
	idle    idle
	ports   ports
	network network
	modules modules
	parser  parser
}

func (m *model) newPage(x *execution.Execution) *page {
	x.Mark(timeline.Enter, timeline.Callback{Kind: timeline.Script})
	p := &page{agent: agent{x: x, vm: x.VM, tasks: scheduler.New(x), build: m.build, surface: m.surface, source: "script"}}
	a := &p.agent
	a.rejections.agent, a.contexts.agent = a, a
	p.timers.agent, p.idle.agent, p.ports.agent = a, a, a
	p.frames = frames{agent: a, afterFrame: p.idle.startPeriod}
	p.network = network{agent: a, site: m.site}
	p.modules = modules{agent: a, network: &p.network, parser: &p.parser, inline: m.document.Inline}
	p.parser = parser{agent: a, document: m.document, site: m.site, runModule: p.modules.runScript, frames: &p.frames}
	return p
}

// loop is HTML's event loop. The rendering step, idle callbacks and input are tasks like any other, as they are in Blink.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
func (p *page) loop() {
	expectClicks(&p.agent, &p.frames)
	p.parser.start()
	for {
		task := p.tasks.Next()
		if task == nil {
			return
		}
		p.runTask(task)
		p.checkpoint()
		p.frames.requestNext()
	}
}

func (p *page) runTask(t *scheduler.Task) {
	if p.tasks.Streak() > freeTasks && !p.tasks.NothingIsTimed() {
		p.x.Note("In a chain of over 1200 tasks, each further one is taken to last 0.05 ms; its real length depends on the machine.")
		p.x.Spend(taskCost, 0)
	}
	p.source = t.Source
	t.Run()
}

// describeQueues lists what waits, by task source, for a trace.
func (p *page) describeQueues() []execution.Queue {
	var queues []execution.Queue
	add := func(name string, callbacks ...*execution.Callback) {
		for _, callback := range callbacks {
			i := slices.IndexFunc(queues, func(q execution.Queue) bool { return q.Name == name })
			if i < 0 {
				i, queues = len(queues), append(queues, execution.Queue{Name: name})
			}
			queues[i].Length++
			if queues[i].Length <= execution.QueueShown {
				queues[i].Waiting = append(queues[i].Waiting, callback)
			}
		}
	}
	for _, t := range p.tasks.Waiting() {
		if t.Source != idleSource {
			add(t.Source, t.Callback)
		}
	}
	add("animation frames", p.frames.pending()...)
	add(idleSource, p.idle.pending()...)
	return queues
}
