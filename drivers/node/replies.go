package node

import (
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"

	"evbench/programs"
)

// mostLateness stays within the default stall.
const mostLateness = 8 * time.Millisecond

// serveReplies answers a program's url directives on a loopback port until stop is called. No mark says
// which reply a schedule needs to be slow, so a perturbed trial delays half of them at random.
func serveReplies(program *programs.Program, perturbed bool) (port int, stop func() error, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, nil, err
	}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		resource, found := program.Declared(r.URL)
		if !found {
			http.NotFound(w, r)
			return
		}
		if perturbed && rand.IntN(2) == 0 {
			resource.Takes += rand.N(mostLateness)
		}
		due := time.After(resource.Takes)
		_, _ = io.Copy(io.Discard, r.Body) // a client that has gone is noticed below
		select {
		case <-due:
		case <-r.Context().Done():
			panic(http.ErrAbortHandler)
		}
		w.Header()["Date"] = nil
		w.Header().Set("Content-Type", resource.ContentType())
		w.Header().Set("Content-Length", strconv.Itoa(len(resource.Body)))
		_, _ = io.WriteString(w, resource.Body)
	})}
	go func() { _ = server.Serve(listener) }() // it returns when the server is closed
	address, _ := listener.Addr().(*net.TCPAddr)
	return address.Port, server.Close, nil
}
