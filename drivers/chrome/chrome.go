// Package chrome runs programs in real headless Chrome.
//
// Each trial is a fresh load of a page from a loopback server. A probe, installed
// ahead of the page's scripts, keeps the lines and the timeline, decides when the
// program has run out of work, and only then reports.
package chrome

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"evbench/drivers"
)

// A Driver runs trials in one Chrome binary. It is safe for concurrent use.
type Driver struct {
	runtime drivers.Runtime
	pool    pool
	cancel  context.CancelCauseFunc
	// turns are held by the trials that are loading or computing.
	turns *semaphore.Weighted
}

var _ drivers.Driver = (*Driver)(nil)

// New returns a driver that starts the browser with its first job. The browser
// and its files are gone when Close returns, and soon after ctx ends.
func New(ctx context.Context, rt drivers.Runtime) (*Driver, error) {
	if rt.Kind != drivers.Chrome {
		return nil, fmt.Errorf("the Chrome driver cannot run %s", rt.Kind)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	return &Driver{runtime: rt, pool: pool{ctx: ctx, binary: rt.Path}, cancel: cancel, turns: semaphore.NewWeighted(int64(lanes()))}, nil
}

func lanes() int { return 1 }

// Runtime returns the binary that the driver runs.
func (d *Driver) Runtime() drivers.Runtime { return d.runtime }

// Run makes default trials. A trial that times out, floods or crashes ends the job.
func (d *Driver) Run(ctx context.Context, job drivers.Job, each func(drivers.Trial)) error {
	s, err := d.begin(ctx, job)
	if err != nil {
		return err
	}
	return s.repeat(ctx, func(int) *pace { return nil }, each)
}

// Close ends the browser and removes its files.
func (d *Driver) Close() error {
	d.cancel(errClosed)
	return d.pool.close()
}
