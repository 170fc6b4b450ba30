package browser

import (
	"net/url"
	"time"

	"evbench/models/internal/engine"
)

const (
	// A request to the loopback server takes between these two, besides its declared time.
	minLatency, maxLatency = 300 * time.Microsecond, 6 * time.Millisecond
	// connections is how many requests Chrome sends to one host at a time.
	connections = 6
	// After more than fewRequests, a body that passes an earlier one is unlikely. Trying every order would take too long.
	fewRequests = 4
)

type network struct {
	// latest holds the last GET of each address, as the cache lets one through at a time.
	latest map[string]*task
	// slow holds the requests that keep a connection for a declared time.
	slow     []*task
	requests int
}

// locate stops the model at another host. The page cannot reach one, so no order would be the program's real one.
func (p *page) locate(base *url.URL, reference string) *url.URL {
	address := resolve(base, reference)
	if address == nil {
		p.x.Unmodelled("a request to " + reference)
	}
	return address
}

// hostRespond takes an address, and returns whether it is found, its type and its body.
func (p *page) hostRespond(args engine.Args) engine.Value {
	address := p.locate(p.site.main, p.vm.Text(args.At(0)))
	if address.Path == "/" {
		p.x.Unmodelled("a request for the page itself")
	}
	found := p.site.get(address)
	return p.vm.Array(engine.Boolean(found.found), p.vm.String(found.ContentType()), p.vm.String(found.Body))
}

// hostRequest takes an API, an address, whether the cache sees the request, and the steps for its response.
func (p *page) hostRequest(args engine.Args) engine.Value {
	t := p.stepsTask("network", p.vm.Text(args.At(0)), args.At(3))
	p.request(t, p.locate(p.site.main, p.vm.Text(args.At(1))), args.At(2).True())
	return p.handle(t)
}

func (p *page) request(t *task, address *url.URL, cached bool) {
	n, takes := &p.network, p.site.get(address).Takes
	n.requests++
	sent := p.x.Clock.Read().Add(minLatency)
	latest := sent.Add(maxLatency)
	waitFor := func(other *task) {
		sent, latest = p.x.Clock.Later(sent, other.at), p.x.Clock.Later(latest, other.latest.Add(slight))
	}
	if cached {
		if other := n.latest[address.String()]; other != nil && !other.left {
			t.after = other
			waitFor(other)
		}
		if n.latest == nil {
			n.latest = map[string]*task{}
		}
		n.latest[address.String()] = t
	}
	if takes > 0 {
		if other := p.freeConnection(); other != nil {
			waitFor(other)
		}
		n.slow = append(n.slow, t)
	}
	p.expect(t, sent.Add(takes), latest.Add(takes))
}

// freeConnection returns the request whose connection the next one must wait for, or nil.
func (p *page) freeConnection() *task {
	n := &p.network
	var open []*task
	soonest := 0
	for _, t := range n.slow {
		if t.left {
			continue
		}
		if open = append(open, t); p.between(t.at, open[soonest].at) > 0 {
			soonest = len(open) - 1
		}
	}
	if n.slow = open; len(open) < connections {
		return nil
	}
	first := open[soonest]
	n.slow = append(open[:soonest], open[soonest+1:]...)
	return first
}

// hostReceive takes an API, a request's handle and steps. It posts the arrival of more of the
// response, which is close behind its start. The last argument says that it may be queued already.
func (p *page) hostReceive(args engine.Args) engine.Value {
	t, response := p.stepsTask("network", p.vm.Text(args.At(0)), args.At(2)), p.handles[args.At(1).Int()-1]
	began := p.turns[response.leftAt]
	earliest := began
	if t.body = !args.At(3).True(); !t.body {
		t.order, earliest = 0, response.at
	}
	p.expect(t, earliest, began.Add(time.Millisecond))
	if t.typical = 0; t.body && response.leftAt == len(p.turns)-1 {
		t.typical = time.Millisecond
	}
	return p.handle(t)
}

// hostBlock is a synchronous request.
func (p *page) hostBlock(args engine.Args) engine.Value {
	takes := p.site.get(p.locate(p.site.main, p.vm.Text(args.At(0)))).Takes
	p.x.Clock.Spend(takes+minLatency, 0)
	p.pause(maxLatency)
	return engine.Undefined
}

// pause lets work of the browser's own take anything up to a limit.
func (p *page) pause(limit time.Duration) {
	p.x.Unmeasured()
	now := p.x.Clock.Now()
	p.x.Clock.Wait(p.x.Clock.Between(now, now.Add(limit)))
}
