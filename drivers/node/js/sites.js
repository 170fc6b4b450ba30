// Call sites: cheap to capture while the program runs, and read only afterwards.
const settings = require('./settings');

const RealError = Error;
const NOT_THE_PROGRAM = -1;

function capture() {
  const limit = RealError.stackTraceLimit;
  Reflect.set(RealError, 'stackTraceLimit', 12);
  const site = new RealError();
  Reflect.set(RealError, 'stackTraceLimit', limit);
  return site;
}

function framesOf(site) {
  const prepare = RealError.prepareStackTrace;
  Reflect.set(RealError, 'prepareStackTrace', (_, frames) => frames);
  const frames = site.stack;
  Reflect.set(RealError, 'prepareStackTrace', prepare);
  return Array.isArray(frames) ? frames : [];
}

// Node's own modules have no absolute path. A few of them only call what the program gave them.
const isBuiltIn = (file) => /^(node:|ext:|internal\/|\w+\.js$)/.test(file);
const forwards = (file) => /^(node:)?(events|async_hooks|internal\/(util|timers|process\/(task_queues|next_tick)))(\.js)?$/.test(file);

function isMain(file) {
  if (!file.startsWith('file:')) return file === settings.main;
  return decodeURIComponent(file).replace(/^file:\/\/(\/(?=\w:))?/, '') === settings.main.replace(/\\/g, '/');
}

// lineOf gives the call's line in the main file, or 0, or NOT_THE_PROGRAM when Node itself made the call.
function lineOf(site) {
  const frames = framesOf(site);
  const probe = frames.length > 0 && frames[0].getFileName();
  let nearest = true;
  for (let i = 1; i < frames.length; i++) {
    const file = frames[i].getFileName();
    if (!file || file === probe) continue;
    if (isMain(file)) return frames[i].getLineNumber();
    if (nearest && isBuiltIn(file) && !forwards(file)) return NOT_THE_PROGRAM;
    nearest = false;
  }
  return 0;
}

module.exports = { NOT_THE_PROGRAM, capture, lineOf };
