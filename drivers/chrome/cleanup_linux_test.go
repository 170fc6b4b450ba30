package chrome

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"evbench/drivers"
	"evbench/runtimes"
)

// privateTemp returns a new TMPDIR. Its path is short, because Chrome puts a socket there.
func privateTemp(t *testing.T) string {
	folder, err := os.MkdirTemp("/tmp", "ev")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	t.Setenv("TMPDIR", folder)
	return folder
}

// remains lists the files in a folder and the processes that name it.
func remains(folder string) []string {
	found, _ := filepath.Glob(folder + "/*")
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if command, _ := os.ReadFile(path); bytes.Contains(command, []byte(folder)) {
			found = append(found, string(command))
		}
	}
	return found
}

func awaitNothingLeft(t *testing.T, folder string) {
	t.Helper()
	for deadline := time.Now().Add(patience); len(remains(folder)) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("left behind: %q", remains(folder))
		}
	}
}

func TestKilledBrowserIsAnErrorAndIsReplaced(t *testing.T) {
	job := drivers.Job{Program: save(t, "a.js", "console.log('a')"), Trials: 1000, Timeout: patience}
	folder := privateTemp(t)
	driver, err := New(t.Context(), installed(t))
	if err != nil {
		t.Fatal(err)
	}
	err = driver.Run(t.Context(), job, func(drivers.Trial) {
		_ = syscall.Kill(-chromedp.FromContext(driver.plain.browser.ctx).Browser.Process().Pid, syscall.SIGKILL)
	})
	if !errors.Is(err, errBrowserGone) {
		t.Fatalf("got %v", errors.Join(err, driver.Close()))
	}
	// A call can hear of the loss before the browser's context does.
	<-driver.plain.browser.ctx.Done()
	job.Trials = 1
	if err := driver.Run(t.Context(), job, func(trial drivers.Trial) { wantLines(t, trial, "a") }); err != nil {
		t.Error(err)
	}
	if err := driver.Close(); err != nil {
		t.Error(err)
	}
	if files, _ := os.ReadDir(folder); len(files) > 0 {
		t.Errorf("Close left %v", files)
	}
	awaitNothingLeft(t, folder)
	if err := driver.Run(t.Context(), job, nil); !errors.Is(err, errClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestCancellingEndsABusyPageAndTheBrowser(t *testing.T) {
	job := drivers.Job{Program: save(t, "a.js", ""), Trials: 1, Timeout: time.Hour}
	endless := save(t, "b.js", "for (;;);")
	folder := privateTemp(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	driver, err := New(ctx, installed(t))
	if err != nil {
		t.Fatal(err)
	}
	if err := driver.Run(ctx, job, func(drivers.Trial) {}); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(200*time.Millisecond, cancel)
	job.Program = endless
	if err := driver.Run(ctx, job, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	awaitNothingLeft(t, folder)
}

func TestNothingOutlivesAKilledProcess(t *testing.T) {
	chrome := installed(t)
	if folder := os.Getenv("EVBENCH_TEST_VICTIM"); folder != "" {
		job := drivers.Job{Program: save(t, "a.js", ""), Trials: 1e6, Timeout: patience}
		t.Setenv("TMPDIR", folder)
		driver, _ := New(t.Context(), chrome)
		t.Fatal(driver.Run(t.Context(), job, func(drivers.Trial) { fmt.Println("running") }))
	}
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	victim.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	folder := privateTemp(t)
	victim.Env = append(victim.Env, "EVBENCH_TEST_VICTIM="+folder)
	output, err := victim.StdoutPipe()
	if err == nil {
		err = victim.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != "running\n" || len(remains(folder)) < 2 {
		t.Errorf("printed %q beside %q", line, remains(folder))
	}
	_ = victim.Process.Kill()
	_ = victim.Wait()
	awaitNothingLeft(t, folder)
}

func TestBinaryThatIsNoBrowser(t *testing.T) {
	job := drivers.Job{Program: save(t, "a.js", ""), Trials: 1, Timeout: patience}
	folder := privateTemp(t)
	driver, err := New(t.Context(), drivers.Runtime{Kind: runtimes.Chrome, Path: "/bin/false"})
	if err != nil {
		t.Fatal(err)
	}
	if err := driver.Run(t.Context(), job, nil); err == nil || errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	awaitNothingLeft(t, folder)
}
