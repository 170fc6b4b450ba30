package node

import (
	"context"
	"errors"

	"evbench/drivers"
	"evbench/internal/timeline"
)

// Stress is not available yet.
func (d *Driver) Stress(context.Context, drivers.Job, uint64, func(drivers.Trial)) error {
	return errors.ErrUnsupported
}

// Steer is not available yet.
func (d *Driver) Steer(context.Context, drivers.Job, []timeline.Mark, int) (drivers.Trial, drivers.Script, error) {
	return drivers.Trial{}, drivers.Script{}, errors.ErrUnsupported
}
