// Package chrome runs programs in real headless Chrome.
//
// Each trial is a fresh load of a page from a loopback server. A probe, installed
// ahead of the page's scripts, keeps the lines and the timeline, decides when the
// program has run out of work, and only then reports.
package chrome

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"evbench/drivers"
	"evbench/runtimes"
)

// A Driver runs trials in one Chrome binary. It is safe for concurrent use.
type Driver struct {
	runtime drivers.Runtime
	cancel  context.CancelCauseFunc
	machine *machine
	// Chrome builds a new compositor for each page, which is a third of the cost
	// of a load and decides when the first frames come. The plain browser keeps
	// its compositor, so it serves only programs that see neither frames nor loading.
	plain, rendering pool
	// tick is the latest boundary of the frame clock that a steered trial has seen.
	tick atomic.Pointer[float64]
}

var _ drivers.Driver = (*Driver)(nil)

// New returns a driver that starts Chrome with its first job. The processes and
// their files are gone when Close returns, and soon after ctx ends.
func New(ctx context.Context, rt drivers.Runtime) (*Driver, error) {
	if rt.Kind != runtimes.Chrome {
		return nil, fmt.Errorf("the Chrome driver cannot run %s", rt.Kind)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	return &Driver{
		runtime:   rt,
		cancel:    cancel,
		machine:   newMachine(),
		plain:     pool{ctx: ctx, binary: rt.Path, without: []string{"RenderDocument"}},
		rendering: pool{ctx: ctx, binary: rt.Path},
	}, nil
}

// Runtime returns the binary that the driver runs.
func (d *Driver) Runtime() drivers.Runtime { return d.runtime }

// Run makes default trials. A trial that times out, floods or crashes ends the job.
func (d *Driver) Run(ctx context.Context, job drivers.Job, each func(drivers.Trial)) error {
	s, err := d.begin(ctx, job)
	if err != nil {
		return err
	}
	return s.repeat(ctx, each, func(int) *pace { return nil })
}

// Close ends Chrome and removes its files.
func (d *Driver) Close() error {
	d.cancel(errClosed)
	return errors.Join(d.plain.close(), d.rendering.close())
}
