package browser

import (
	"cmp"
	"net/url"
	"slices"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/browser/site"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
)

const (
	// connections is how many requests Chrome sends to one host at a time.
	// https://source.chromium.org/chromium/chromium/src/+/main:net/socket/client_socket_pool_manager.cc
	connections = 6
	// After more than fewRequests, a body that passes an earlier one needs an assumption. That puts those
	// orders last in the search, which could not try them all.
	fewRequests = 4
)

// network is the requests of fetch, XMLHttpRequest and import().
type network struct {
	*agent
	site *site.Site
	// latest holds the last GET of each address, as the cache lets one through at a time.
	// https://www.chromium.org/developers/design-documents/network-stack/http-cache/
	latest map[string]*scheduler.Task
	// slow holds the requests that keep a connection for a declared time.
	slow     []*scheduler.Task
	requests int
}

// locate stops the model at another host. The page cannot reach one, so no order would be the program's real one.
func (n *network) locate(base *url.URL, reference string) *url.URL {
	address := site.Resolve(base, reference)
	if address == nil {
		n.x.Unmodelled("a request to " + reference)
	}
	return address
}

// hostRespond takes an address, and returns whether it is found, its type and its body.
func (n *network) hostRespond(reference string) engine.Value {
	address := n.locate(n.site.Main, reference)
	if address.Path == "/" {
		n.x.Unmodelled("a request for the page itself")
	}
	response := n.site.Get(address)
	return n.vm.Array(engine.Boolean(response.Found), n.vm.String(response.ContentType()), n.vm.String(response.Body))
}

// hostRequest takes an API, an address, whether the cache sees the request, and the steps for its response.
func (n *network) hostRequest(api, reference string, cached bool, steps engine.Value) engine.Value {
	t := n.stepsTask("network", api, steps)
	n.request(t, n.locate(n.site.Main, reference), cached)
	return n.handle(t)
}

// request posts a task for when the answer has come.
func (n *network) request(t *scheduler.Task, address *url.URL, cached bool) {
	c, takes := n.x.Clock, n.site.Get(address).Takes
	n.requests++
	n.tasks.ManyRequests = n.requests > fewRequests
	sent := c.Read().Add(costs.MinLatency)
	latest := sent.Add(costs.MaxLatency)
	waitFor := func(other *scheduler.Task) {
		sent, latest = c.Later(sent, other.At), c.Later(latest, other.Latest.Add(costs.OwnTask))
	}
	if cached {
		if other := n.latest[address.String()]; other != nil && !other.Done() {
			t.After = other
			waitFor(other)
		}
		if n.latest == nil {
			n.latest = map[string]*scheduler.Task{}
		}
		n.latest[address.String()] = t
	}
	if takes > 0 {
		if other := n.freeConnection(); other != nil {
			waitFor(other)
		}
		n.slow = append(n.slow, t)
	}
	n.tasks.Expect(t, sent.Add(takes), latest.Add(takes))
}

// freeConnection returns the request whose connection the next one must wait for, or nil.
func (n *network) freeConnection() *scheduler.Task {
	n.slow = slices.DeleteFunc(n.slow, (*scheduler.Task).Done)
	if len(n.slow) < connections {
		return nil
	}
	first := slices.MinFunc(n.slow, func(a, b *scheduler.Task) int { return cmp.Compare(n.x.Clock.Time(a.At), n.x.Clock.Time(b.At)) })
	n.slow = slices.DeleteFunc(n.slow, func(t *scheduler.Task) bool { return t == first })
	return first
}

// hostReceive takes an API, a request's handle and steps. It posts the arrival of more of the
// response, which is close behind its start. The last argument says that it may be queued already.
func (n *network) hostReceive(api string, request int, steps engine.Value, mayBeQueued bool) engine.Value {
	t, response := n.stepsTask("network", api, steps), n.handles[request-1]
	began, running := n.tasks.PickedAt(response)
	earliest := began
	t.Body = !mayBeQueued
	if !t.Body {
		t.Backdate()
		earliest = response.At
	}
	n.tasks.Expect(t, earliest, began.Add(costs.BodyLatency))
	t.UsualDelay = 0
	if t.Body && running {
		t.UsualDelay = costs.BodyLatency
	}
	return n.handle(t)
}

// hostBlock is a synchronous request.
func (n *network) hostBlock(reference string) {
	takes := n.site.Get(n.locate(n.site.Main, reference)).Takes
	n.x.Clock.Spend(takes+costs.MinLatency, 0)
	n.pause(costs.MaxLatency)
}
