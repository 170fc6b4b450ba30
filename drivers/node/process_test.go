//go:build unix

package node

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/drivers/drivertest"
	"evbench/programs"
	"evbench/runtimes"
)

func TestRejectedFlags(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{"--no-such-flag": "bad option", "--version": "did not run the file"} {
		_, err := New(drivertest.Runtime(t, runtimes.Node), []string{flag})
		if err == nil || !strings.Contains(err.Error(), flag) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", flag, err)
		}
	}
}

// untilPrinted lengthens the timeout until Node has had the time to start, however busy the machine.
func untilPrinted(t *testing.T, d *Driver, job drivers.Job, enough func(drivers.Trial) bool) []drivers.Trial {
	t.Helper()
	for job.Timeout = 500 * time.Millisecond; ; job.Timeout *= 2 {
		if trials := run(t, d, job); enough(trials[0]) || job.Timeout > 10*time.Second {
			return trials
		}
	}
}

func TestEndlessLoopKeepsItsLinesAndEndsTheJob(t *testing.T) {
	t.Parallel()
	job := newJob(t, "main.js", `console.log('before'); for (;;);`)
	job.Trials, job.Parallel = 50, 1
	trials := untilPrinted(t, newDriver(t), job, func(trial drivers.Trial) bool { return len(trial.Lines) > 0 })
	expect(t, "trials", len(trials), 1)
	expect(t, "ending", trials[0].Ending, drivers.TimedOut)
	expect(t, "output", printed(trials[0]), "before")
	expect(t, "truncated", trials[0].Truncated, true)
}

func TestEndlessIntervalKeepsPartOfItsRecord(t *testing.T) {
	t.Parallel()
	job := newJob(t, "main.js", `setInterval(() => {}, 20);`)
	trial := untilPrinted(t, newDriver(t), job, func(trial drivers.Trial) bool { return len(trial.Marks) > 3 })[0]
	expect(t, "start", strings.HasPrefix(outline(trial.Marks), "(script0 +timer0 (timer0 )"), true)
	expect(t, "truncated", trial.Truncated, true)
}

func TestFlood(t *testing.T) {
	t.Parallel()
	trial := runSource(t, `
		console.error('e'.repeat(50000));
		(function more() { process.stdout.write('x'.repeat(65535) + '\n', more); })();`)
	expect(t, "ending", trial.Ending, drivers.Flooded)
	expect(t, "lines", len(trial.Lines), drivers.MaxOutputBytes>>16)
	expect(t, "stderr", len(trial.Stderr), drivers.MaxStderrBytes)
}

func TestBurstBeforeExitIsKept(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can resize a pipe")
	}
	t.Parallel()
	trial := runSource(t, `console.log('line\n'.repeat(100000) + 'last'); process.exit();`)
	expect(t, "lines", len(trial.Lines), 100001)
}

func TestKilledNode(t *testing.T) {
	t.Parallel()
	trial := runSource(t, `console.log('before'); process.kill(process.pid, 'SIGKILL');`)
	expect(t, "ending", trial.Ending, drivers.Crashed)
	expect(t, "output", printed(trial), "before")
}

func TestMemoryHog(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("only Linux has the limit, and reaching it takes seconds")
	}
	t.Parallel()
	trial := runSource(t, `
		const kept = [];
		while (kept.length < 36) kept.push(Buffer.alloc(64 << 20, 1));
		setInterval(() => kept, 1000);`)
	expect(t, "ending", trial.Ending, drivers.Crashed)
	expect(t, "reason", strings.Contains(trial.Stderr, "2 GB of memory"), true)
}

// leavesChild starts a child that holds stdout and a connection, which closes when it dies.
func leavesChild(t *testing.T, then string) (drivers.Job, func() net.Conn) {
	t.Helper()
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	job := newJob(t, "main.js", fmt.Sprintf(`
		if (process.send) require('net').connect(%d, '127.0.0.1', () => process.send('up'));
		else require('child_process').fork(__filename).on('message', () => { %s });`, listener.Addr().(*net.TCPAddr).Port, then))
	return job, func() net.Conn {
		_ = listener.SetDeadline(time.Now().Add(job.Timeout))
		connection, _ := listener.Accept()
		return connection
	}
}

func expectClosed(t *testing.T, connection net.Conn) {
	t.Helper()
	if connection == nil {
		t.Fatal("the child never connected")
	}
	_ = connection.SetReadDeadline(time.Now().Add(20 * time.Second))
	if _, err := connection.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the child is still running")
	}
	_ = connection.Close()
}

func TestLeftoverChildIsKilled(t *testing.T) {
	t.Parallel()
	job, accept := leavesChild(t, "process.exit(0);")
	if trial := run(t, newDriver(t), job)[0]; trial.Ending != drivers.Finished || trial.Exit != 0 {
		t.Fatalf("got %+v", trial)
	}
	expectClosed(t, accept())
}

func TestCancelLeavesNothing(t *testing.T) {
	t.Parallel()
	d := newDriver(t)
	job, accept := leavesChild(t, "for (;;);")
	job.Trials, job.Parallel = 10, 1
	job.Program.SlowFiles = []programs.SlowFile{{Paths: []string{"/never-read"}, Takes: time.Hour}}
	ctx, cancel := context.WithCancel(t.Context())
	child := make(chan net.Conn, 1)
	go func() {
		child <- accept()
		cancel()
	}()
	err := d.Run(ctx, job, func(drivers.Trial) { t.Error("a cancelled trial was reported") })
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	expectClosed(t, <-child)
	expect(t, "closing", d.Close(), nil)
	_, err = os.Stat(d.folder)
	expect(t, "folder gone", errors.Is(err, os.ErrNotExist), true)
}

func slowJob(t *testing.T, source string, takes time.Duration, content string) drivers.Job {
	t.Helper()
	job := newJob(t, "main.js", "const fs = require('fs'), slow = __dirname + '/slow.txt';\n"+source)
	folder, err := filepath.EvalSymlinks(filepath.Dir(job.Program.Path))
	if err != nil {
		t.Fatal(err)
	}
	job.Program.SlowFiles = []programs.SlowFile{{Paths: []string{filepath.Join(folder, "slow.txt")}, Takes: takes, Content: []byte(content)}}
	return job
}

func TestSlowFile(t *testing.T) {
	t.Parallel()
	job := slowJob(t, `
		const timed = async (read) => {
			const start = process.hrtime.bigint();
			const { length } = await read();
			return length === 200000 && process.hrtime.bigint() - start >= 30000000n;
		};
		const byCallback = () => new Promise((resolve) => fs.readFile(slow, (error, data) => resolve(data)));
		(async () => {
			console.log(await timed(() => fs.readFileSync(slow, 'utf8')));
			console.log(await timed(() => require('fs/promises').readFile(require('url').pathToFileURL(slow))));
			console.log((await Promise.all(Array.from({ length: 20 }, () => timed(byCallback)))).every(Boolean));
			console.log(fs.existsSync(slow), fs.readFileSync(__filename).length > 0);
		})();`, 30*time.Millisecond, strings.Repeat("x", 200_000))
	trial := run(t, newDriver(t), job)[0]
	expect(t, "output", printed(trial)+trial.Stderr, "true|true|true|false true")
}

func TestSlowFileThatIsNeverFinished(t *testing.T) {
	t.Parallel()
	job := slowJob(t, `fs.readFile(slow, () => {}); setTimeout(() => process.kill(process.pid, 'SIGKILL'), 20);`, time.Hour, "")
	expect(t, "ending", run(t, newDriver(t), job)[0].Ending, drivers.Crashed)
}

func TestSteeredSlowFile(t *testing.T) {
	t.Parallel()
	d := newDriver(t)
	job := slowJob(t, `
		setTimeout(() => console.log('timer'), 40);
		fs.readFile(slow, 'utf8', (error, text) => console.log(text));`, 20*time.Millisecond, "read")
	marks := schedule("+timer0@0 +file0@0 (timer0@40 .@40 )@40 (file0@40 .@40 )@40")
	marks[0].Asked = 40 * time.Millisecond
	expectReproduced(t, d, job, steerTo(t, d, job, marks, "timer|read"), "timer|read")
}
