// CommonJS, and the way into the program.

const { state, uncaughtRejection } = require('internal/lifecycle');

// Those that Node has loaded before the program starts take no time to require.
const PRELOADED = 'buffer events fs path process timers url util'.split(' ');
const MODELLED = [...PRELOADED, ...'assert assert/strict crypto dns fs/promises module net os perf_hooks stream stream/consumers stream/promises string_decoder timers/promises worker_threads'.split(' ')];
const OTHERS = `async_hooks child_process cluster console constants dgram diagnostics_channel dns/promises domain http http2 https inspector
  path/posix path/win32 punycode querystring readline readline/promises repl stream/web tls trace_events tty
  util/types v8 vm wasi zlib`.split(/\s+/);

const cache = { __proto__: null };
const folderOf = (file) => file.replace(/[\\/][^\\/]*$/, '') || '/';

// The name of a built-in module, or undefined for any other specifier.
function builtinName(specifier) {
  const prefixed = specifier.startsWith('node:') && host.has('modernGlobals');
  const name = prefixed ? specifier.slice('node:'.length) : specifier;
  if (/\/(promises|consumers)$/.test(name) && !host.has('modernGlobals')) return undefined;
  if (MODELLED.includes(name)) return name;
  if (prefixed || OTHERS.includes(name)) host.unmodelledWord(name, specifier);
  return undefined;
}

function requireBuiltin(name) {
  if (!PRELOADED.includes(name)) host.unmeasured();
  return require(name);
}

function requireFor(parent) {
  function requireFromFile(specifier) {
    if (typeof specifier !== 'string') require('internal/errors').validateString(specifier, 'id');
    const name = builtinName(specifier);
    if (name) return requireBuiltin(name);
    host.unmeasured();
    return load(requireFromFile.resolve(specifier));
  }
  return Object.assign(requireFromFile, {
    resolve: (specifier) => (builtinName(specifier) ? specifier : require('internal/resolve').forRequire(specifier, parent)),
    main: cache[host.facts.main],
    cache,
  });
}

function load(filename) {
  if (cache[filename]) return cache[filename].exports;
  const isMain = filename === host.facts.main;
  const module = (cache[filename] = { id: isMain ? '.' : filename, path: folderOf(filename), exports: {}, filename, loaded: false });
  try {
    const format = isMain ? 'commonjs' : require('internal/resolve').formatOf(filename);
    if (format === 'module') module.exports = require('internal/esm').requireModule(filename);
    else if (format === 'json') module.exports = require('internal/resolve').readJSON(filename);
    else host.compile(filename).call(module.exports, module.exports, requireFor(filename), module, filename, module.path);
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cache[filename];
  }
  return module.exports;
}

async function runModuleEntry() {
  if (!host.has('esModules')) host.unmodelled('an ES module before Node 12.17');
  state.entryUnsettled = true;
  try {
    await require('internal/esm').evaluate(host.facts.main);
  } catch (error) {
    // The error passes through the loader's own awaits.
    for (let jobs = host.has('moduleEntryBeforeLoop') ? 3 : 2; jobs > 0; jobs--) await undefined;
    state.entryUnsettled = false;
    uncaughtRejection(error);
  }
  state.entryUnsettled = false;
}

module.exports = {
  builtinName, requireBuiltin, requireFor, load, folderOf,
  runMain() { (host.facts.isModule ? runModuleEntry : load)(host.facts.main); },
  throwSyntaxError(message) { throw new SyntaxError(message); },
};
