// CommonJS, and the way into the program.

const { state, uncaughtRejection } = require('internal/lifecycle');

// Those that Node has loaded before the program starts take no time to require.
const PRELOADED = 'buffer events fs path process timers url util'.split(' ');

const cache = { __proto__: null };
const folderOf = (file) => file.replace(/[\\/][^\\/]*$/, '') || '/';

// The name of a built-in module, or undefined for any other specifier.
function builtinName(specifier) {
  const prefixed = specifier.startsWith('node:') && host.has('modernGlobals');
  const name = prefixed ? specifier.slice('node:'.length) : specifier;
  const isListed = (entry) => `\t${host.names('builtins')}`.includes(`\t${entry}\t+`);
  if (PRELOADED.includes(name) || isListed(name) || (prefixed && isListed(specifier))) return name;
  if (prefixed) host.unmodelledWord(specifier, specifier);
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
