package browser

import (
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// A port is the receiving end of a MessageChannel. Only its first message posts
// a task. Tasks for the others are posted once that one has been handled.
type port struct {
	// inbox holds each unread message, as the steps that deliver it.
	inbox   []*execution.Callback
	started bool
	// tasks counts those that are queued or running.
	tasks int
}

func (p *page) hostNewPort(engine.Args) engine.Value {
	p.ports = append(p.ports, &port{})
	return engine.Number(len(p.ports) - 1)
}

func (p *page) hostStartPort(args engine.Args) engine.Value {
	port := p.ports[args.At(0).Int()]
	port.started = true
	p.wakePort(port)
	return engine.Undefined
}

// hostNotifyPort takes a port and the steps that deliver a message.
func (p *page) hostNotifyPort(args engine.Args) engine.Value {
	port := p.ports[args.At(0).Int()]
	port.inbox = append(port.inbox, p.x.Hold("MessageChannel", args.At(1)))
	p.wakePort(port)
	return engine.Undefined
}

func (p *page) wakePort(port *port) {
	if port.started && port.tasks == 0 && len(port.inbox) > 0 {
		p.postDelivery(port)
	}
}

func (p *page) postDelivery(port *port) {
	message := port.inbox[port.tasks]
	port.tasks++
	p.post(p.newTask("messages", message, func() {
		p.runSteps(message, message.Function)
		p.vm.Release(message.Function)
		port.inbox = port.inbox[1:]
		for port.tasks--; port.tasks < len(port.inbox); {
			p.postDelivery(port)
		}
	}))
}
