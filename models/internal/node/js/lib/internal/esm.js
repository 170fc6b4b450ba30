// ES modules. The engine links and evaluates them; anything else is imported through a facade.

const { builtinName, findFile, requireBuiltin, load, folderOf } = require('internal/modules');

const BUILTIN = 'node:';
// Every module met so far, with how far below the start of its graph it lies and whether it imports any.
const depths = new Map(host.facts.isModule ? [[host.facts.main, { depth: 0, imports: false }]] : []);
const guarded = new Map();

const builtinOf = (name) => name.startsWith(BUILTIN) && requireBuiltin(name.slice(BUILTIN.length));
const isModule = (name) => !name.startsWith(BUILTIN) && (name === host.facts.main ? host.facts.isModule : host.formatOf(name) === 'module');

function resolveFile(specifier, referrer, dynamic) {
  if (/.[?#]|^data:/.test(specifier)) host.unmodelledWord('an import with a query or a data: URL', specifier);
  const path = findFile('import', specifier, referrer);
  if (path.endsWith('.json') && (dynamic || !host.has('requiresModules') || !/\.json['"]\s*with\b/.test(host.source(referrer)))) {
    host.unmodelledWord("an import of JSON, other than a static one with { type: 'json' }", specifier);
  }
  return path;
}

function resolve(specifier, referrer, dynamic) {
  const path = builtinName(specifier) ? specifier : resolveFile(specifier, referrer, dynamic);
  const builtin = (path === specifier || path.startsWith(BUILTIN)) && builtinName(path);
  const name = builtin ? BUILTIN + builtin : path;
  if (!builtin || builtin === 'process' || builtin === 'console') require('internal/complete');
  const parent = dynamic ? undefined : depths.get(referrer);
  if (parent) parent.imports = true;
  if (!depths.has(name)) depths.set(name, { depth: parent ? parent.depth + 1 : 0, imports: false });
  if (builtin && !dynamic) checkMembers(specifier, builtinOf(name), referrer);
  return name;
}

// A namespace cannot say that the model lacks a member, so the source is searched for its use.
function checkMembers(specifier, all, referrer) {
  const source = host.source(referrer);
  const alias = source.includes('* as') && new RegExp(`\\* as (\\w+) from ['"]${specifier}['"]`).exec(source)?.[1];
  if (!alias) return;
  for (const [, key] of source.matchAll(new RegExp(`\\b${alias}\\.(\\w+)`, 'g'))) {
    const member = Object.getOwnPropertyDescriptor(all, key);
    if (member?.get && !member.enumerable) host.unmodelledWord(`${specifier}.${key}`, `${alias}.${key}`);
  }
}

// The source of a module that exports what require gives, or undefined for a real ES module.
function facade(name) {
  if (isModule(name)) return undefined;
  const names = new Set(name.startsWith(BUILTIN) ? Object.keys(builtinOf(name)) : host.namedExports(name));
  names.delete('default');
  const members = [...names].map((key, i) => `const v${i} = all?.[${JSON.stringify(key)}]; export { v${i} as ${JSON.stringify(key)} };`);
  return `const all = import.meta.load(); export default all; ${members.join(' ')}`;
}

function fillMeta(meta, name) {
  host.lazy(meta, 'load', () => () => builtinOf(name) || load(name));
  host.lazy(meta, 'url', () => require('url').pathToFileURL(name).href, true);
  Object.assign(meta, { filename: name, dirname: folderOf(name) });
  host.lacks(meta, 'import.meta', ['resolve', 'main']);
}

// Runs a module as far as its first await, and returns its promise.
function evaluate(name) {
  try {
    return host.evaluateModule(name);
  } catch (error) {
    const [, key, from] = /Could not find export '(.*)' in module '(.*)/.exec(error?.message) ?? [];
    if (key) host.unmodelledWord(`the export ${key} of ${from.replace(/'$/, '')}`, key);
    return Promise.reject(error);
  }
}

// That of a built-in module also stops the model at the members that it lacks.
function namespaceOf(name) {
  const namespace = host.moduleNamespace(name);
  if (!name.startsWith(BUILTIN)) return namespace;
  if (guarded.has(name)) return guarded.get(name);
  const lacking = Object.entries(Object.getOwnPropertyDescriptors(builtinOf(name))).filter(([, { get, enumerable }]) => get && !enumerable);
  guarded.set(name, Object.defineProperties({ __proto__: null, ...namespace }, Object.fromEntries(lacking)));
  return guarded.get(name);
}

// https://nodejs.org/api/modules.html#loading-ecmascript-modules-using-require
function asRequired(namespace) {
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  return new Proxy(namespace, { get: (target, key) => key === '__esModule' || target[key] });
}

function requireModule(name) {
  if (!host.has('requiresModules')) host.unmodelled('require of an ES module');
  const evaluated = evaluate(resolve(name, name, true));
  const [state, error] = host.promiseState(evaluated);
  const [PENDING, REJECTED] = [0, 2];
  if (state === PENDING) host.unmodelled('require of an ES module that awaits');
  if (state !== REJECTED) return asRequired(namespaceOf(name));
  evaluated.catch(() => {});
  throw error;
}

module.exports = { resolve, facade, fillMeta, evaluate, isModule, namespaceOf, requireModule, depths };
