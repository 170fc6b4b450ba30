package browser

import (
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// ports is MessageChannel.
type ports struct {
	*agent
	all []*port
}

// A port is the receiving end of a channel. Only its first message posts
// a task. Tasks for the others are posted once that one has been handled.
// https://source.chromium.org/chromium/chromium/src/+/main:mojo/public/cpp/bindings/lib/connector.cc
type port struct {
	// inbox holds each unread message, as the steps that deliver it.
	inbox   []*execution.Callback
	started bool
	// tasks counts those that are queued or running.
	tasks int
}

func (ps *ports) hostNew() int {
	ps.all = append(ps.all, &port{})
	return len(ps.all) - 1
}

func (ps *ports) hostStart(number int) {
	p := ps.all[number]
	p.started = true
	ps.wake(p)
}

// hostNotify takes a port and the steps that deliver a message.
func (ps *ports) hostNotify(number int, steps engine.Value) {
	p := ps.all[number]
	p.inbox = append(p.inbox, ps.x.Hold("MessageChannel", steps))
	ps.wake(p)
}

func (ps *ports) wake(p *port) {
	if p.started && p.tasks == 0 && len(p.inbox) > 0 {
		ps.postDelivery(p)
	}
}

func (ps *ports) postDelivery(p *port) {
	message := p.inbox[p.tasks]
	p.tasks++
	ps.tasks.Post(ps.tasks.NewTask("messages", message, func() {
		ps.runSteps(message, message.Function)
		ps.vm.Release(message.Function)
		p.inbox = p.inbox[1:]
		p.tasks--
		for p.tasks < len(p.inbox) {
			ps.postDelivery(p)
		}
	}))
}
