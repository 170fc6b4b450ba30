package harness

import (
	"slices"
	"sync"
	"time"

	"evbench/harness/internal/compare"
)

const controlPeriod = 5 * time.Millisecond

// A control is a timer in evbench's own process, apart from every trial. How late
// it runs shows how much the machine alone can delay one.
type control struct {
	mutex sync.Mutex
	late  []time.Duration
	done  chan struct{}
}

func startControl() *control {
	c := &control{done: make(chan struct{})}
	go func() {
		for {
			due := time.Now().Add(controlPeriod)
			select {
			case <-c.done:
				return
			case <-time.After(controlPeriod):
			}
			c.mutex.Lock()
			c.late = append(c.late, time.Since(due))
			c.mutex.Unlock()
		}
	}()
	return c
}

func (c *control) stop() { close(c.done) }

// watch returns a function that gives the lateness from now until it is called.
func (c *control) watch() func() compare.Noise {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	from := len(c.late)
	return func() compare.Noise {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		late := slices.Sorted(slices.Values(c.late[from:]))
		if len(late) == 0 {
			return compare.Noise{}
		}
		return compare.Noise{Low: late[len(late)/10], High: late[len(late)*95/100]}
	}
}
