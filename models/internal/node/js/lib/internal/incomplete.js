// Every program starts with globalThis, process, console and the timers, and few miss anything on them.
// So these are completed from the list of names only when a program may look for a listed name in vain.

const waiting = [];

// Until then a proxy stands in the owner's chain of prototypes, where it sees every miss.
function completeWhenMissed(owner, key) {
  const parent = Object.getPrototypeOf(owner);
  const trap = (operation) => (target, property, ...rest) => {
    const missed = !(property in parent) && (typeof property === 'symbol' || host.names(key).includes(`${property}\t`)) && !host.callerIsLibrary();
    if (missed) require('internal/complete');
    return Reflect[operation](missed ? owner : parent, property, ...rest);
  };
  waiting.push({ owner, key, parent });
  Object.setPrototypeOf(owner, new Proxy(parent, { get: trap('get'), set: trap('set'), has: trap('has') }));
}

// A proxy above globalThis would hide every ReferenceError, so here the words of the program decide.
function mayMissAGlobal() {
  const fields = host.namedGlobals().split('\t');
  for (let i = 0; i + 1 < fields.length; i += 2) {
    const isAbsent = fields[i + 1] === '-x';
    if (isAbsent === fields[i] in globalThis || ['global', 'globalThis', 'eval', 'Function'].includes(fields[i])) return true;
  }
  return false;
}

module.exports = { waiting, completeWhenMissed, mayMissAGlobal };
