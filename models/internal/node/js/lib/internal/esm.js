// ES modules. The engine links and evaluates them; anything else is imported through a facade.

const { builtinName, requireBuiltin, load, folderOf } = require('internal/modules');

const BUILTIN = 'node:';
// Every module met so far, with how far below the start of its graph it lies and whether it imports any.
const depths = new Map(host.facts.isModule ? [[host.facts.main, { depth: 0, imports: false }]] : []);
const guarded = new Map();

const builtinOf = (name) => name.startsWith(BUILTIN) && requireBuiltin(name.slice(BUILTIN.length));
const isModule = (name) => !name.startsWith(BUILTIN) && (name === host.facts.main ? host.facts.isModule : require('internal/resolve').formatOf(name) === 'module');

function resolve(specifier, referrer, dynamic) {
  const builtin = builtinName(specifier);
  const name = builtin ? BUILTIN + builtin : require('internal/resolve').forImport(specifier, referrer);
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

// The names that Node finds in the text of a CommonJS file.
function exportedNames(source) {
  const assigned = Array.from(source.matchAll(/exports\.(\w+)\s*=/g), (match) => match[1]);
  const listed = /module\.exports\s*=\s*\{((\s*\w+\s*(:\s*[a-z_]\w*\s*)?[,}])*)/i.exec(source)?.[1] ?? '';
  return [...assigned, ...Array.from(listed.matchAll(/(\w+)[^,]*/g), (match) => match[1])];
}

// The source of a module that exports what require gives, or undefined for a real ES module.
function facade(name) {
  if (isModule(name)) return undefined;
  if (name.endsWith('.json')) host.unmodelled('an import of JSON');
  const names = new Set(name.startsWith(BUILTIN) ? Object.keys(builtinOf(name)) : exportedNames(host.source(name)));
  names.delete('default');
  const members = [...names].map((key, i) => `const v${i} = all.${key}; export { v${i} as ${key} };`);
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
    return host.module('evaluate', name);
  } catch (error) {
    const [, key, from] = /Could not find export '(.*)' in module '(.*)/.exec(error?.message) ?? [];
    if (key) host.unmodelledWord(`the export ${key} of ${from.replace(/'$/, '')}`, key);
    return Promise.reject(error);
  }
}

// That of a built-in module also stops the model at the members that it lacks.
function namespaceOf(name) {
  const namespace = host.module('namespace', name);
  if (!name.startsWith(BUILTIN)) return namespace;
  if (guarded.has(name)) return guarded.get(name);
  const lacking = Object.entries(Object.getOwnPropertyDescriptors(builtinOf(name))).filter(([, { get, enumerable }]) => get && !enumerable);
  guarded.set(name, Object.defineProperties({ __proto__: null, ...namespace }, Object.fromEntries(lacking)));
  return guarded.get(name);
}

function requireModule(name) {
  if (!host.has('detectsModules')) host.unmodelled('require of an ES module');
  const evaluated = evaluate(resolve(name, name, true));
  const [state, error] = host.promiseState(evaluated);
  const [PENDING, REJECTED] = [0, 2];
  if (state === PENDING) host.unmodelled('require of an ES module that awaits');
  if (state !== REJECTED) return namespaceOf(name);
  evaluated.catch(() => {});
  throw error;
}

module.exports = { resolve, facade, fillMeta, evaluate, isModule, namespaceOf, requireModule, depths, link: (name) => host.module('link', name) };
