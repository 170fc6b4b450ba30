// Makes the process an emitter, with the listeners that Node starts it with.

const EventEmitter = require('events');

module.exports = EventEmitter.prototype;
Object.setPrototypeOf(host.processPrototype, EventEmitter.prototype);
const { on } = EventEmitter.prototype;
for (const field of ['_events', '_eventsCount', '_maxListeners']) Object.defineProperty(process, field, { value: undefined, writable: true, enumerable: true, configurable: true });
EventEmitter.call(process);

on.call(process, 'newListener', (type) => {
  if (['multipleResolves', 'SIGKILL', 'SIGSTOP'].includes(type)) host.unmodelled(`process.on('${type}')`);
});
on.call(process, 'removeListener', () => {});
if (!process.execArgv.includes('--no-warnings')) {
  on.call(process, 'warning', function onWarning(warning) {
    if (warning instanceof Error) host.write(2, `${warning.name}: ${warning.message}\n`);
  });
}
