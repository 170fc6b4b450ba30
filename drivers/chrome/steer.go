package chrome

import (
	"context"
	"errors"

	"evbench/drivers"
	"evbench/internal/timeline"
)

type pace struct{ Gate bool }

// Stress is not built yet.
func (d *Driver) Stress(context.Context, drivers.Job, uint64, func(drivers.Trial)) error {
	return errors.ErrUnsupported
}

// Steer is not built yet.
func (d *Driver) Steer(context.Context, drivers.Job, []timeline.Mark, int) (drivers.Trial, drivers.Script, error) {
	return drivers.Trial{}, drivers.Script{}, errors.ErrUnsupported
}
