package threadpool

import "evbench/models/internal/execution"

// Requests gives all that are under way.
func (p *Pool) Requests() []*Request { return p.requests }

// AddTo describes the pool, with each request's place among some marks.
func (p *Pool) AddTo(s *execution.State, marks []Mark) {
	s.Int(p.threads, len(p.requests), len(marks))
	for _, r := range p.requests {
		s.Callback(r.Callback)
		s.Int(r.Trips, int(r.Shortest), int(r.Longest), len(r.hidden))
		s.Bool(r.InKernel, r.FitsIOURing, r.holdsThread, r.begun)
		for _, mark := range marks {
			s.Bool(r.QueuedBy(mark))
		}
		if r.Longest > 0 {
			s.Deadlines = append(s.Deadlines, r.Ready, r.Expected)
		} else {
			s.Moments = append(s.Moments, r.Ready, r.Expected)
		}
		for _, trip := range r.hidden {
			s.Moments = append(s.Moments, trip.expected, trip.polled)
		}
	}
}
