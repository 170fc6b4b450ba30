//go:build unix

package node

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"evbench/programs"
)

// serveSlowFiles answers the probe's reads until stop is called. Each read has
// a FIFO of its own. The probe writes the file's index to a FIFO named requests,
// then reads from read-N, where N counts the requests.
func serveSlowFiles(folder string, files []programs.SlowFile) (stop func() error, err error) {
	fifo := func(n int) string { return filepath.Join(folder, "read-"+strconv.Itoa(n)) }
	requestsPath := filepath.Join(folder, "requests")
	err = errors.Join(os.Mkdir(folder, 0o700), unix.Mkfifo(requestsPath, 0o600))
	for n := range fifosAhead {
		err = errors.Join(err, unix.Mkfifo(fifo(n), 0o600))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the FIFOs for a slow file in %s: %w", folder, err)
	}
	requests, err := os.OpenFile(requestsPath, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var feeders errgroup.Group
	feeders.Go(func() error {
		lines := bufio.NewScanner(requests)
		for n := 0; lines.Scan() && ctx.Err() == nil; n++ {
			if index, err := strconv.Atoi(lines.Text()); err == nil && index >= 0 && index < len(files) {
				feeders.Go(func() error { return feed(ctx, fifo(n), files[index]) })
			}
			if err := unix.Mkfifo(fifo(n+fifosAhead), 0o600); err != nil {
				return err
			}
		}
		return nil
	})
	return func() error {
		cancel()
		_, err := requests.WriteString("\n") // Wakes the scanner.
		return errors.Join(err, feeders.Wait(), requests.Close(), os.RemoveAll(folder))
	}, nil
}

// feed gives a reader the file's content, the declared time after it opened the FIFO.
func feed(ctx context.Context, fifo string, file programs.SlowFile) error {
	writer, err := awaitReader(ctx, fifo)
	if writer == nil {
		return err
	}
	if sleepExactly(ctx, file.Takes) {
		_, _ = writer.Write(file.Content) // The program may have gone.
	}
	return writer.Close()
}

// awaitReader returns nil if the trial ends first. It polls because a blocking
// open cannot be cancelled, and would hold a thread for each waiting read.
func awaitReader(ctx context.Context, fifo string) (*os.File, error) {
	for pause := 20 * time.Microsecond; ctx.Err() == nil; pause += pause / 4 {
		descriptor, err := unix.Open(fifo, unix.O_WRONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
		switch {
		case err == nil:
			return os.NewFile(uintptr(descriptor), fifo), nil
		case !errors.Is(err, unix.ENXIO) && !errors.Is(err, unix.EINTR):
			return nil, fmt.Errorf("cannot open %s: %w", fifo, err)
		}
		pause = min(pause, timerSlack)
		sleepExactly(ctx, pause)
	}
	return nil, nil
}

// timerSlack covers the millisecond by which Go's timers can be late.
const timerSlack = 2 * time.Millisecond

// sleepExactly reports false if it was cancelled.
func sleepExactly(ctx context.Context, wait time.Duration) bool {
	end := time.Now().Add(wait)
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait - timerSlack):
	}
	for left := time.Until(end); left > 0; left = time.Until(end) {
		rest := unix.NsecToTimeval(left.Nanoseconds())
		_, _ = unix.Select(0, nil, nil, nil, &rest) // After a signal the loop sleeps the rest.
	}
	return true
}
