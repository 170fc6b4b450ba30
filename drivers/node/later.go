package node

import (
	"context"
	"errors"

	"evbench/drivers"
	"evbench/internal/timeline"
)

// Steer is not available yet.
func (d *Driver) Steer(context.Context, drivers.Job, []timeline.Mark, int) (drivers.Trial, drivers.Script, error) {
	return drivers.Trial{}, drivers.Script{}, errors.ErrUnsupported
}
