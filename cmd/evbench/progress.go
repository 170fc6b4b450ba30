package main

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress draws a bar on stderr if that is a terminal.
type progress struct {
	app   *app
	unit  string
	mutex sync.Mutex
	bar   *progressbar.ProgressBar
}

func (a *app) newProgress(unit string) *progress { return &progress{app: a, unit: unit} }

// Drawing errors are ignored throughout: a broken bar must not stop a run.

func (p *progress) Begin(total int) {
	if terminalWidth(p.app.stderr) > 0 && total > 0 {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.app.stderr), progressbar.OptionSetDescription(p.unit),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetWidth(30), progressbar.OptionSetRenderBlankState(true))
	}
}

func (p *progress) Advance(done int) {
	if p.bar != nil {
		_ = p.bar.Add(done)
	}
}

func (p *progress) Notice(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	// A closed pipe must not kill evbench while trials are under way.
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	defer signal.Stop(brokenPipe)
	p.end()
	p.app.complain(text)
}

func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
