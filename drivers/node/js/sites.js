// Call sites: cheap to capture while the program runs, and read only afterwards.

const settings = require('./settings');

const RealError = Error;
// The user's own line can lie far below a call in a package.
const FRAMES = settings.mentions.packages ? 200 : 12;

function capture() {
  const limit = RealError.stackTraceLimit;
  Reflect.set(RealError, 'stackTraceLimit', FRAMES);
  const site = new RealError();
  Reflect.set(RealError, 'stackTraceLimit', limit);
  return site;
}

function framesOf(site) {
  const prepare = RealError.prepareStackTrace;
  Reflect.set(RealError, 'prepareStackTrace', (_, frames) => frames);
  const frames = site.stack;
  Reflect.set(RealError, 'prepareStackTrace', prepare);
  return Array.isArray(frames) ? frames : parseFrames(`${frames}`);
}

// Bun gives a stack that was captured earlier only as text.
function parseFrames(text) {
  return text.split('\n').map((line) => /^ +at (?:.*? \()?(.+):(\d+):(\d+)\)?$/.exec(line)).filter((match) => match && match[1] !== 'native')
    .map(([, file, line, column]) => ({ getFileName: () => file, getLineNumber: () => line, getColumnNumber: () => column }));
}

// Node's own modules have no absolute path. A few of them only call what the program gave them.
const isBuiltIn = (file) => /^(node:|ext:|internal\/|\w+\.js$)/.test(file);
const forwards = (file) => /^(node:)?(events|async_hooks|internal\/(util|timers|process\/(task_queues|next_tick)))(\.js)?$/.test(file);

// stackOf gives the call's frames outside Node and the probe, as a file, a line and a column for each,
// or undefined when Node itself made the call.
function stackOf(site) {
  const frames = framesOf(site);
  const probe = frames.length > 0 && frames[0].getFileName();
  let stack = '';
  let nearest = true;
  for (let i = 1; i < frames.length; i++) {
    const file = frames[i].getFileName();
    if (!file || file === probe) continue;
    if (!isBuiltIn(file)) stack += `${file}\0${frames[i].getLineNumber()}\0${frames[i].getColumnNumber()}\0`;
    else if (nearest && !forwards(file)) return undefined;
    nearest = false;
  }
  return stack;
}

module.exports = { capture, stackOf };
