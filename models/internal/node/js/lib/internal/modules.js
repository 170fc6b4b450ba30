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
  if (!PRELOADED.includes(name)) {
    host.unmeasured();
    host.firstUse(name);
  }
  return require(name);
}

function findFile(method, specifier, parent) {
  // The globals are completed only as far as the main file needs, and another file may need any.
  require('internal/complete');
  return host.resolve(method, specifier, parent);
}

function resolveFor(specifier, parent) {
  if (typeof specifier !== 'string') require('internal/errors').validateString(specifier, 'id');
  return builtinName(specifier) ? specifier : findFile('require', specifier, parent.filename);
}

function Module(filename, parent) {
  Object.assign(this, { id: filename, path: folderOf(filename), exports: {}, filename, loaded: false, children: [] });
  host.lazy(this, 'paths', () => host.lookupFolders(this.path), true);
  Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
}

Module.prototype.require = function require(specifier) {
  const found = resolveFor(specifier, this);
  const name = found !== specifier && !found.startsWith('node:') ? undefined : builtinName(found);
  if (name) return requireBuiltin(name);
  host.unmeasured();
  return load(found, this);
};

function requireFor(module) {
  const require = (specifier) => module.require(specifier);
  function resolve(specifier, options) {
    if (options !== undefined) host.unmodelled('the options of require.resolve');
    return resolveFor(specifier, module);
  }
  return host.lacks(Object.assign(require, { resolve, main: host.facts.isModule ? undefined : cache[host.facts.main], cache }), 'require', ['extensions']);
}

function load(filename, parent) {
  if (cache[filename]) return cache[filename].exports;
  const isMain = filename === host.facts.main;
  const module = (cache[filename] = new Module(filename, isMain ? null : parent));
  if (isMain) module.id = '.';
  else require('internal/complete');
  parent?.children.push(module);
  try {
    const format = isMain ? 'commonjs' : host.formatOf(filename);
    if (format === 'module') module.exports = require('internal/esm').requireModule(filename);
    else if (format === 'json') module.exports = JSON.parse(host.source(filename));
    else host.compile(filename).call(module.exports, module.exports, requireFor(module), module, filename, module.path);
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cache[filename];
  }
  return module.exports;
}

function throwResolutionError(code, message, parent) {
  if (code !== 'MODULE_NOT_FOUND') throw require('internal/errors').coded(code === 'ERR_PACKAGE_IMPORT_NOT_DEFINED' ? TypeError : Error, code, message);
  const requireStack = [parent];
  for (let module = cache[parent]?.parent; module; module = module.parent) requireStack.push(module.filename);
  throw Object.assign(new Error(`${message}\nRequire stack:\n- ${requireStack.join('\n- ')}`), { code, requireStack });
}

async function runModuleEntry() {
  if (!host.has('esModules')) host.unmodelled('an ES module before Node 12.17');
  state.entryUnsettled = true;
  try {
    await require('internal/esm').evaluate(host.facts.main);
  } catch (error) {
    // The error passes through the loader's own awaits.
    for (let jobs = host.importJobs().entryError; jobs > 0; jobs--) await undefined;
    state.entryUnsettled = false;
    uncaughtRejection(error);
  }
  state.entryUnsettled = false;
}

module.exports = {
  Module, builtinName, findFile, requireBuiltin, requireFor, load, folderOf, throwResolutionError,
  runMain() { (host.facts.isModule ? runModuleEntry : load)(host.facts.main); },
  throwSyntaxError(message) { throw new SyntaxError(message); },
};
