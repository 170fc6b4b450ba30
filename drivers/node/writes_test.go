package node

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"evbench/drivers"
)

const inFolder = "const fs = require('fs'); process.chdir(__dirname);\n"

func TestWritesAreListed(t *testing.T) {
	t.Parallel()
	job := newJob(t, "main.js", inFolder+`
		fs.readFileSync('read'); fs.closeSync(fs.openSync('read', 'r')); fs.mkdirSync('.', { recursive: true });
		try { fs.writeFileSync('read', '', { flag: 'wx' }); } catch {}
		try { fs.unlinkSync('absent'); } catch {}
		fs.writeFileSync(require('os').devNull, 'text');
		fs.mkdirSync('new/deep', { recursive: true }); fs.writeFileSync('new/deep/file', '');
		fs.rmdirSync(fs.mkdtempSync('temporary-'));
		fs.appendFileSync('a', 'text');
		fs.renameSync('b', 'moved');
		fs.copyFileSync('read', Buffer.from('c'));
		fs.rmSync('d');
		fs.promises.writeFile('e', '').then(() => fs.writeFile('f', '', () => fs.createWriteStream('g').end()));`)
	for _, name := range strings.Fields("read a b c d e f g") {
		addFile(t, job, name, "")
	}
	job.WatchWrites, job.Serial = true, true
	trial := run(t, newDriver(t), job)[0]
	names := func(paths []string) (text string) {
		for _, path := range paths {
			text += filepath.Base(path) + " "
		}
		return text
	}
	expect(t, "stderr", trial.Stderr, "")
	expect(t, "made", names(trial.Writes.Made), "new moved ")
	expect(t, "changed", names(trial.Writes.Changed), "a b c d e f g ")
	expect(t, "unseen", trial.Writes.Unseen, false)
}

func TestOverlappingTrialsAreStoppedBeforeTheyWrite(t *testing.T) {
	t.Parallel()
	d := newDriver(t)
	for name, source := range map[string]string{
		"late.js":    inFolder + `setTimeout(() => fs.writeFileSync('new', ''), 5);`,
		"promise.js": inFolder + `fs.promises.open('new', 'a');`,
		"child.js":   inFolder + `require('child_process').spawnSync(process.execPath, ['-e', 'fs.mkdirSync("new")']);`,
		"module.mjs": `import { mkdir } from 'node:fs/promises'; await mkdir(new URL('new', import.meta.url));`,
	} {
		job := newJob(t, name, source)
		job.WatchWrites, job.Trials = true, 2
		counted := func(drivers.Trial) { t.Errorf("%s: a stopped trial was counted", name) }
		expect(t, name+": default", errors.Is(d.Run(t.Context(), job, counted), drivers.ErrWouldWrite), true)
		expect(t, name+": stress", errors.Is(d.Stress(t.Context(), job, 1, counted), drivers.ErrWouldWrite), true)
		_, _, err := d.Steer(t.Context(), job, nil, 0)
		expect(t, name+": steered", errors.Is(err, drivers.ErrWouldWrite), true)
		_, err = os.Stat(filepath.Join(filepath.Dir(job.Program.Path), "new"))
		expect(t, name+": nothing written", errors.Is(err, os.ErrNotExist), true)
	}
}

func TestAFailedOpenDoesNotShowTheProbe(t *testing.T) {
	t.Parallel()
	d, job := newDriver(t), newJob(t, "main.js", inFolder+`fs.openSync('absent');`)
	job.WatchWrites = true
	stderr := run(t, d, job)[0].Stderr
	if !strings.Contains(stderr, "ENOENT") || strings.Contains(stderr, d.folder) {
		t.Errorf("stderr:\n%s", stderr)
	}
}
