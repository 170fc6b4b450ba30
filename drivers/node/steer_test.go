package node

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/timeline"
)

// schedule reads an outline in which each mark has @ and its millisecond, and a Print has its text.
func schedule(text string) []timeline.Mark {
	marks := []timeline.Mark{}
	for _, match := range regexp.MustCompile(`([+().])([a-z]*)(\d*)@(\d+)`).FindAllStringSubmatch(text, -1) {
		index, _ := strconv.Atoi(match[3])
		at, _ := strconv.Atoi(match[4])
		mark := timeline.Mark{Op: timeline.Op(strings.Index("+().", match[1])), At: time.Duration(at) * time.Millisecond}
		switch mark.Op {
		case timeline.Print:
			mark.Text = match[2]
		case timeline.Leave:
			for _, earlier := range marks {
				if earlier.Op == timeline.Enter {
					mark.Callback = earlier.Callback
				}
			}
		default:
			mark.Callback = timeline.Callback{Kind: timeline.Kind(match[2]), Index: index}
		}
		marks = append(marks, mark)
	}
	return marks
}

// trySteering returns the script of the first attempt that prints what is wanted, and how many were made.
func trySteering(t testing.TB, d *Driver, job drivers.Job, marks []timeline.Mark, want string) (script *drivers.Script, attempts int) {
	t.Helper()
	for attempt := range drivers.SteerAttempts {
		trial, script, err := d.Steer(t.Context(), job, marks, attempt)
		if err != nil {
			t.Fatal(err)
		}
		if printed(trial) == want {
			return &script, attempt + 1
		}
	}
	return nil, drivers.SteerAttempts
}

func steerTo(t *testing.T, d *Driver, job drivers.Job, marks []timeline.Mark, want string) drivers.Script {
	t.Helper()
	script, attempts := trySteering(t, d, job, marks, want)
	if script == nil {
		t.Fatalf("no %s in %d attempts", want, attempts)
	}
	t.Logf("%d attempts", attempts)
	return *script
}

func expectReproduced(t *testing.T, d *Driver, job drivers.Job, script drivers.Script, want string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ordering"+script.Extension)
	if err := os.WriteFile(path, []byte(script.Text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(job.Program.Path); err != nil {
		t.Fatal(err)
	}
	output, _ := plain(t, d, path)
	expect(t, "the script's output", output, want)
}

const (
	say    = "const say = (text) => () => console.log(text);\n"
	withFS = "const fs = require('fs');\n"
)

type steerCase struct{ name, source, schedule, want string }

// These schedules only need waiting, or leave 200 ms for each step, so the machine's speed does not decide them.
func TestSteer(t *testing.T) {
	t.Parallel()
	for _, c := range []steerCase{
		{"stalled.js", `setTimeout(say('long'), 8); setTimeout(say('short'), 1);`,
			"+timer0@0 +timer1@9 (timer0@9 .@9 )@9 (timer1@10 .@10 )@10", "long|short"},
		{"split-list.js", `setTimeout(() => { console.log('a'); setImmediate(say('between')); }, 200); setTimeout(say('b'), 200);`,
			"+timer0@0 +timer1@200 (timer0@200 .@200 +immediate0@200 )@200 (immediate0@200 .@200 )@200 (timer1@400 .@400 )@400", "a|between|b"},
		{"late-stat.js", withFS + `fs.stat('.', say('stat')); fs.readFile(__filename, say('read')); setTimeout(say('timer'), 200);`,
			"+file0@0 +file1@0 +timer0@0 (file1@0 .@0 )@0 (timer0@200 .@200 )@200 (file0@200 .@200 )@200", "read|timer|stat"},
		{"no-marks.mjs", `import { stat } from 'node:fs/promises'; setTimeout(say('timer'), 30); await stat('.'); console.log('stat');`,
			"+timer0@0 (timer0@30 .timer@30 )@30 .stat@30", "timer|stat"},
		{"silent.js", withFS + `let seen = 'nothing'; fs.access('.', () => { seen = 'access'; }); for (const ms of [20, 220]) setTimeout(() => console.log(seen), ms);`,
			"+timer0@0 +timer1@0 (timer0@20 .@20 )@20 (timer1@220 .@220 )@220", "nothing|access"},
		{"crypto.js", `for (const name of ['a', 'b']) require('crypto').pbkdf2('', '', 1, 8, 'sha256', say(name)); setTimeout(say('timer'), 200);`,
			"+timer0@0 .b@0 (timer0@200 .timer@200 )@200 .a@200", "b|timer|a"},
		{"handler.js", `process.on('uncaughtException', say('caught')); setTimeout(say('timer'), 9); setImmediate(say('immediate')); throw 1;`,
			"+timer0@0 +immediate0@0 .@0 (timer0@9 .@9 )@9 (immediate0@9 .@9 )@9", "caught|timer|immediate"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d, job := newDriver(t), newJob(t, c.name, say+c.source)
			expectReproduced(t, d, job, steerTo(t, d, job, schedule(c.schedule), c.want), c.want)
		})
	}
}

// BenchmarkSteerWithinAMillisecond counts the attempts that schedules need when they do depend on speed.
func BenchmarkSteerWithinAMillisecond(b *testing.B) {
	for _, c := range []steerCase{
		{"faster-than-cold.js", `setTimeout(say('timer')); setImmediate(say('immediate')); console.log('main');`,
			"+timer0@0 +immediate0@0 .main@0 (immediate0@0 .@0 )@0 (timer0@1 .@1 )@1", "main|immediate|timer"},
		{"one-poll.js", withFS + `fs.stat('.', say('stat')); fs.readFile(__filename, () => { console.log('read'); setImmediate(say('last')); });`,
			"+file0@0 +file1@0 (file1@0 .@0 +immediate0@0 )@0 (file0@0 .@0 )@0 (immediate0@0 .@0 )@0", "read|stat|last"},
	} {
		b.Run(c.name, func(b *testing.B) {
			d, job := newDriver(b), newJob(b, c.name, say+c.source)
			total, missed := 0, 0
			for b.Loop() {
				script, attempts := trySteering(b, d, job, schedule(c.schedule), c.want)
				total += attempts
				if script == nil {
					missed++
				}
			}
			b.ReportMetric(float64(total)/float64(b.N), "attempts/op")
			b.ReportMetric(float64(missed)/float64(b.N), "missed/op")
		})
	}
}

func TestSteerKeepsHowAProgramEnds(t *testing.T) {
	t.Parallel()
	d := newDriver(t)
	for name, source := range map[string]string{
		"throws.js":     `setImmediate(() => console.log('never')); process.on('exit', console.log); throw new Error();`,
		"rejects.js":    `setImmediate(() => console.log('never')); process.on('exit', console.log); Promise.reject(1);`,
		"unref.js":      `setImmediate(() => console.log('never')).unref(); console.log(process.execArgv, require.main === module);`,
		"unsettled.mjs": `console.log('waiting'); await new Promise(() => {});`,
	} {
		job := newJob(t, name, source)
		trial, _, err := d.Steer(t.Context(), job, nil, 0)
		output, exit := plain(t, d, job.Program.Path)
		expect(t, name+": error", err, nil)
		expect(t, name+": output", printed(trial), output)
		expect(t, name+": exit code", trial.Exit, exit)
	}
}

func TestSteerCannotForceTheImpossible(t *testing.T) {
	t.Parallel()
	d := newDriver(t)
	job := newJob(t, "main.js", `
		process.on('beforeExit', () => console.log('idle'));
		require('fs').stat('.', () => {
			setTimeout(() => console.log('timer'));
			setImmediate(() => console.log('immediate'));
		});`)
	for _, impossible := range []string{
		"+file0@0 (file0@0 +timer0@0 +immediate0@0 )@0 (timer0@1 .@1 )@1 (immediate0@1 .@1 )@1 .@1",
		"+file0@0 (timer0@1 .@1 )@1 (file0@1 )@1",
		"",
	} {
		trial, _, err := d.Steer(t.Context(), job, schedule(impossible), 0)
		expect(t, "error", err, nil)
		expect(t, "output", printed(trial), "immediate|timer|idle")
	}
}
