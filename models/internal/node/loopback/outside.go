package loopback

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node/httphead"
	"evbench/models/internal/node/threadpool"
	"evbench/models/internal/node/uv"
	"evbench/programs"
)

// replySlack is how much longer than declared another process may take to answer, at no stall.
const replySlack = 3 * time.Millisecond

// An outsider is the far end of a connection to the server that answers the program's url directives.
type outsider struct {
	endpoint
	client *socket
	// reply is the wait for the answer, while one is owed.
	reply *threadpool.Request
}

func (n *Network) declared(target string) (programs.Resource, bool) {
	address, err := url.ParseRequestURI(target)
	if err != nil {
		return programs.Resource{}, false
	}
	return n.x.Program.Declared(address)
}

// hostOutsidePort gives the port of that server if it answers a path, and otherwise 0.
func (n *Network) hostOutsidePort(target string) int {
	if _, found := n.declared(target); !found {
		return 0
	}
	if n.outsidePort == 0 {
		n.outsidePort = n.ephemeralPort()
	}
	return n.outsidePort
}

// hostWait calls a function from a poll after work that needs none of the pool's threads.
func (n *Network) hostWait(function engine.Value, api string, mostMS int) {
	n.waits.Submit(&threadpool.Request{Callback: n.x.Hold(api, function), Trips: 1, Longest: time.Duration(mostMS) * time.Millisecond, InKernel: true}, n.x.Clock.Read())
}

func (n *Network) connectOutside(s *socket) {
	o := &outsider{client: s}
	o.noDelay, o.peer, s.peer = true, &s.endpoint, &o.endpoint
	o.heardBy = func() { n.hear(o) }
}

// hear follows whatever the client has sent. The server answers a head, and drops the body.
func (n *Network) hear(o *outsider) {
	data := n.receive(&o.endpoint, len(o.unread))
	switch {
	case o.finHeard || o.reset:
		if o.reply != nil {
			n.waits.Cancel(o.reply)
		}
		n.sendFin(&o.endpoint)
	case o.reply == nil && len(data) > 0:
		method, _, _ := strings.Cut(string(data), " ")
		head := httphead.Read(data, httphead.Rules{Kind: httphead.Request, Methods: []string{method}, Limit: len(data)})
		resource, found := n.declared(head.Target)
		if head.Length == 0 || !found || head.Upgrade || slices.ContainsFunc(head.Fields, func(text string) bool { return strings.EqualFold(text, "expect") }) {
			n.x.Unmodelled("this request to a declared URL, or one whose body outlasts its reply")
		}
		n.answer(o, head, resource)
	}
}

func (n *Network) answer(o *outsider, head httphead.Head, resource programs.Resource) {
	text := fmt.Sprintf("HTTP/1.1 200 OK\r\nContent-Length: %d\r\nContent-Type: %s\r\n", len(resource.Body), resource.ContentType())
	if !head.KeepAlive {
		text += "Connection: close\r\n"
	}
	text += "\r\n"
	if head.Method != http.MethodHead {
		text += resource.Body
	}
	o.reply = &threadpool.Request{
		Callback: &execution.Callback{Function: engine.Undefined, API: "reply to " + head.Target, Routine: true},
		Trips:    1, Shortest: resource.Takes, Longest: resource.Takes + replySlack, InKernel: true,
	}
	o.reply.Finish = func() {
		o.reply = nil
		n.send(&o.endpoint, []byte(text))
		if !head.KeepAlive {
			n.sendFin(&o.endpoint)
		}
		// The poll that has woken for the reply is the one that reads it.
		n.read(o.client, uv.Readable)
	}
	n.waits.Submit(o.reply, n.x.Clock.Read())
}
