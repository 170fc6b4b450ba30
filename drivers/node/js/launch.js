// The entry of a saved script. Run by itself, it starts the program with this same file preloaded.
const program = require('./program');
const settings = require('./settings');

const withoutNumbers = (text) => text.replace(/[\d.]+/g, '0');

// place prefers the program's own file, beside which its local modules are.
function place(fs, path, folder) {
  const source = program.source.join('\n');
  if (fs.existsSync(program.path) && fs.readFileSync(program.path, 'utf8').endsWith(source)) return program.path;
  const copy = path.join(folder, path.basename(program.path).replace(/\.js$/, settings.module ? '.mjs' : '.js'));
  fs.writeFileSync(copy, source);
  return copy;
}

// feed plays the slow files: each read gets a FIFO, which is written the declared time after it is opened.
function feed(fs, path, folder) {
  const fifo = (n) => path.join(folder, `read-${n}`);
  const requests = path.join(folder, 'requests');
  fs.mkdirSync(folder);
  const { execFile, execFileSync } = require('child_process');
  execFileSync('mkfifo', [requests, ...Array.from({ length: settings.fifosAhead }, (_, n) => fifo(n))]);
  const { O_RDWR, O_NONBLOCK } = fs.constants;
  const lines = new (require('net').Socket)({ fd: fs.openSync(requests, O_RDWR | O_NONBLOCK), writable: false });
  let reads = 0;
  lines.on('data', (chunk) => {
    for (const index of String(chunk).trim().split('\n')) {
      const { takes, content } = program.slowFiles[index];
      const name = fifo(reads++);
      setTimeout(() => fs.writeFile(name, Buffer.from(content, 'base64'), () => {}), takes);
      setTimeout(execFile, 0, 'mkfifo', [fifo(reads - 1 + settings.fifosAhead)]);
    }
  });
  return () => lines.destroy();
}

function runOnce(fs, path, file, fifos, replies) {
  const stopFeeding = program.slowFiles.length > 0 ? feed(fs, path, fifos) : () => {};
  const options = {
    cwd: fs.existsSync(program.folder) ? program.folder : undefined,
    env: { ...process.env, EVBENCH_TRIAL: JSON.stringify({ log: '', fifos, replies, tuning: program.tuning }) },
    timeout: settings.timeout,
    maxBuffer: Infinity,
  };
  const args = [...program.flags, '--require', __filename, ...program.tuning, file, ...program.args];
  return new Promise((resolve) => {
    const child = require('child_process').execFile(process.execPath, args, options, (error, stdout, stderr) => {
      stopFeeding();
      resolve({ stdout, stderr, exit: error ? Number(error.code) || 1 : 0 });
    });
    child.stdin.end();
  });
}

// A busy machine can spoil the timing, so a run that prints something else is made again.
async function launch(fs, path) {
  const folder = fs.mkdtempSync(path.join(require('os').tmpdir(), 'ordering-'));
  const file = place(fs, path, folder);
  const wanted = program.output.join('\n');
  const likeness = ({ stdout }) => (stdout === wanted) + (withoutNumbers(stdout) === withoutNumbers(wanted));
  const replies = program.replies && await require('./replies').serve(program.replies);
  let best = null;
  for (let tries = 0; tries < program.tries && (best === null || likeness(best) < 2); tries++) {
    const run = await runOnce(fs, path, file, path.join(folder, `fifos-${tries}`), replies);
    if (best === null || likeness(run) > likeness(best)) best = run;
  }
  if (fs.rmSync) process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  process.stdout.write(best.stdout);
  process.stderr.write(best.stderr);
  if (likeness(best) === 0) console.error('This is not the saved ordering. Try again on a quieter machine.');
  process.exitCode = best.exit;
}

if (require.isEntry) launch(require('fs'), require('path'));
else require('./steer');
