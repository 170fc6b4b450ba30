// The entry of the script that every Node process and worker of the command preloads. It only holds and records.
const { watchChildren } = require('./children');
const context = require('./context');
const { watchFileEvents } = require('./events');
const { watchFiles } = require('./files');
const { log } = require('./record');
const { watchCompilers } = require('./maps');
const { watchSockets } = require('./sockets');
const { watchStalls } = require('./timerstalls');
const { watchTimers } = require('./timers');
const { watchWork } = require('./work');

watchCompilers();
watchTimers();
watchStalls();
watchFiles();
watchFileEvents();
watchSockets();
watchWork();
watchChildren();
context.follow();
// To reach a package manager is not yet to reach what it runs.
if (!/[\\/](np[mx](-cli)?|pnpm|yarn[\d.-]*|corepack)(\.c?js)?$/.test(process.argv[1])) {
  log({ event: 'thread', node: process.execPath, version: process.versions.node });
}
