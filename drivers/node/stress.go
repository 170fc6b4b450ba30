package node

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"evbench/drivers"
	"evbench/timeline"
)

const (
	// separator cannot come from console.log by chance.
	separator = "\x00evbench: next trial\x00\n"
	// A batch starts no further trial after its budget. The first is short, as nothing overlaps it.
	firstBudget, batchBudget = 30 * time.Millisecond, 2 * time.Second
	maxBatch                 = 500
)

// Stress makes trials with random stalls. They share processes where that cannot show.
func (d *Driver) Stress(ctx context.Context, job drivers.Job, seed uint64, each func(drivers.Trial)) error {
	code := job.Program.Graph()
	shared, mayShare := canShare(d.runtime.Kind, job, code)
	probe, err := d.newProbe(job, code, "stress", newConstant("shared", shared), constant{"randomStalls", drivers.RandomStalls})
	if err != nil {
		return err
	}
	defer probe.remove()
	seeds := make([]uint32, job.Trials)
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range seeds {
		seeds[i] = random.Uint32()
	}
	if mayShare {
		batches := batches{probe: probe, each: each, left: seeds}
		if err := batches.run(ctx); err != nil {
			return err
		}
		seeds = batches.left
	}
	job.Trials = len(seeds)
	return d.scheduler.Run(ctx, job, func(ctx context.Context, index int) (drivers.Trial, drivers.Usage, error) {
		return probe.trial(ctx, trialOptions{Seeds: seeds[index : index+1]})
	}, each)
}

// batches makes trials in shared processes, until none is left or one shows that sharing is unsafe.
type batches struct {
	probe *probe
	each  func(drivers.Trial)

	mutex sync.Mutex
	// left holds the seeds of the trials still to make.
	left   []uint32
	unsafe bool
}

func (b *batches) run(ctx context.Context) error {
	// The first trial in a process is cold, so the last of a few is the one to learn from.
	last, err := b.batch(ctx, min(len(b.left), 5), firstBudget, drivers.Usage{})
	if err != nil || last.span == 0 {
		return err
	}
	const startUp = 50 * time.Millisecond
	cores := b.probe.driver.cores
	workers := min(max(cores, cores*int(last.span/max(2*last.cpu, time.Millisecond))), drivers.MaxProcesses)
	if parallel := b.probe.job.Parallel; parallel > 0 {
		workers = min(workers, parallel)
	}
	size := min(len(b.left)/workers+1, maxBatch, int(batchBudget/last.span)+1)
	var expected drivers.Usage
	if workers > cores {
		// Such batches use little of a core, and use it evenly: only their starts need spacing.
		expected = drivers.Usage{Busy: startUp, Wall: 2*startUp + time.Duration(size)*last.span}
	}
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			for {
				if last, err := b.batch(ctx, size, batchBudget, expected); err != nil || last.span == 0 {
					return err
				}
			}
		})
	}
	return group.Wait()
}

// batch runs one process. It returns its last trial, which is zero when there is no more to do.
func (b *batches) batch(ctx context.Context, size int, budget time.Duration, expected drivers.Usage) (recording, error) {
	seeds := b.take(size)
	if len(seeds) == 0 {
		return recording{}, nil
	}
	done, err := b.probe.driver.scheduler.Admit(ctx, expected, false)
	if err != nil {
		return recording{}, err
	}
	given := trialOptions{Seeds: seeds, Separator: separator, Budget: timeline.Milliseconds(budget)}
	result, recordings, err := b.probe.launch(ctx, given, budget+b.probe.job.Timeout)
	done()
	if err != nil {
		return recording{}, err
	}
	trials := splitBatch(result, recordings, b.probe.job.Timeout)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.left = append(b.left, seeds[len(trials):]...)
	if len(trials) == 0 {
		b.unsafe = true
		return recording{}, nil
	}
	for _, trial := range trials {
		b.each(trial)
	}
	return recordings[len(trials)-1], nil
}

func (b *batches) take(size int) []uint32 {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.unsafe {
		return nil
	}
	size = min(size, len(b.left))
	seeds := b.left[:size:size]
	b.left = b.left[size:]
	return seeds
}

// splitBatch returns no trial at all unless every one of them ended cleanly.
func splitBatch(result outcome, recordings []recording, timeout time.Duration) []drivers.Trial {
	outputs, stderrs := strings.Split(result.stdout, separator), strings.Split(result.stderr, separator)
	// A printed timer shows its number, which only a fresh process gets right.
	if result.ending != drivers.Finished || result.exit != 0 || len(outputs) != len(recordings)+1 ||
		strings.Contains(result.stdout, "_idleTimeout") || strings.Contains(result.stdout, "_onImmediate") {
		return nil
	}
	trials := make([]drivers.Trial, len(recordings))
	for i, recorded := range recordings {
		if recorded.span > timeout {
			return nil
		}
		trials[i] = drivers.Trial{Lines: splitLines(outputs[i]), Record: recorded.Record}
		if i < len(stderrs)-1 {
			setStderr(&trials[i], stderrs[i])
		}
	}
	return trials
}
