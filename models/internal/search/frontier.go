package search

import (
	"cmp"
	"container/heap"
)

// A Frontier is the branches that a search has yet to take. Those that assume the least always come first.
type Frontier struct {
	// Each branch is in both queues, though the second is only filled when it is asked for one.
	byStall, byDepth queue
	unsorted         []*waiting
	count            int
}

type waiting struct {
	Branch
	taken bool
}

// NewFrontier is empty.
func NewFrontier() *Frontier {
	return &Frontier{
		byStall: queue{order: func(a, b *waiting) int { return cmp.Or(cmp.Compare(a.Stall, b.Stall), b.Depth()-a.Depth()) }},
		byDepth: queue{order: func(a, b *waiting) int { return cmp.Or(a.Depth()-b.Depth(), cmp.Compare(a.Stall, b.Stall)) }},
	}
}

// Len counts the branches.
func (f *Frontier) Len() int { return f.count }

// Add notes a branch.
func (f *Frontier) Add(branch Branch) {
	added := &waiting{Branch: branch}
	heap.Push(&f.byStall, added)
	f.unsorted, f.count = append(f.unsorted, added), f.count+1
}

// Cheapest takes the one with the least stall. Among equals the deepest comes
// first, which keeps the frontier small and lets a guided search mend its latest choice.
func (f *Frontier) Cheapest() Branch { return f.take(&f.byStall) }

// Earliest takes the one with the fewest choices ahead of it. Depth first, a search that
// cannot finish would spend all its time on the order of the last few callbacks.
func (f *Frontier) Earliest() Branch {
	for _, added := range f.unsorted {
		heap.Push(&f.byDepth, added)
	}
	f.unsorted = f.unsorted[:0]
	return f.take(&f.byDepth)
}

func (f *Frontier) take(from *queue) Branch {
	for {
		if next := heap.Pop(from).(*waiting); !next.taken {
			next.taken, f.count = true, f.count-1
			return next.Branch
		}
	}
}

// A queue is a heap.
type queue struct {
	items []*waiting
	order func(a, b *waiting) int
}

func (q *queue) Len() int      { return len(q.items) }
func (q *queue) Swap(i, j int) { q.items[i], q.items[j] = q.items[j], q.items[i] }

func (q *queue) Less(i, j int) bool {
	a, b := q.items[i], q.items[j]
	return cmp.Or(a.Rare-b.Rare, a.Assumed-b.Assumed, q.order(a, b)) < 0
}

func (q *queue) Push(item any) { q.items = append(q.items, item.(*waiting)) }

func (q *queue) Pop() any {
	last := q.items[len(q.items)-1]
	q.items = q.items[:len(q.items)-1]
	return last
}
