package chrome

import (
	"context"
	"math/rand/v2"

	"evbench/drivers"
)

// Stress makes fresh trials that spin at random marks and start at a random
// phase of the frame clock. They carry their Record.
func (d *Driver) Stress(ctx context.Context, job drivers.Job, seed uint64, each func(drivers.Trial)) error {
	s, err := d.begin(ctx, job)
	if err != nil {
		return err
	}
	s.crowded = true
	frames := s.site.uses().Frames
	return s.repeat(ctx, each, func(trial int) *pace {
		random := rand.New(rand.NewPCG(seed, uint64(trial)))
		p := &pace{Seed: random.Uint32() | 1}
		// The first frames of a page are irregular, which gives orderings of its own.
		if frames && random.IntN(3) == 0 {
			p.Gate, p.Phase = true, 1.25*framePeriod*random.Float64()
		}
		return p
	})
}
