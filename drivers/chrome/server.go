package chrome

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// contentPolicy lets a page do anything but load from another origin.
const contentPolicy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'"

// A server is the loopback server. Each window has a host name of its own, too
// long to guess, and a request under any other name gets nothing. That keeps
// other users and pages out, and leaves every path free for the program.
type server struct {
	http *http.Server
	port int

	mu    sync.Mutex
	hosts map[string]http.Handler
}

func startServer() (*server, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("starting the page's server: %w", err)
	}
	s := &server{port: listener.Addr().(*net.TCPAddr).Port, hosts: map[string]http.Handler{}}
	s.http = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// resolverRules make every address but this server's unreachable, IP addresses included.
func (s *server) resolverRules() string {
	return fmt.Sprintf("MAP *.localhost:%d 127.0.0.1, MAP * ~NOTFOUND", s.port)
}

// add serves handler under a new host name until remove is called.
func (s *server) add(handler http.Handler) (host string, remove func()) {
	host = fmt.Sprintf("%s.localhost:%d", strings.ToLower(rand.Text()), s.port)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hosts[host] = handler
	return host, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.hosts, host)
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	handler := s.hosts[r.Host]
	s.mu.Unlock()
	if handler == nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", contentPolicy)
	// Isolation sharpens performance.now from 100 µs to 5 µs.
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Embedder-Policy", "require-corp")
	handler.ServeHTTP(w, r)
}

func write(w http.ResponseWriter, contentType, body string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = io.WriteString(w, body)
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
