// Prints, as JSON, the members of every module, class and object that this build of Node hands out.
// It must run on Node 10, so it keeps to old syntax. models/internal/node/names/names.go explains the result.
'use strict';

const { builtinModules } = require('module');
const samples = require('./samples');

const globalObject = global;
// Loading these changes other modules, so they are described last.
const INTRUSIVE = ['domain', 'repl'];
// An object is named after the first module that has it.
const FIRST = ['events', 'stream', 'buffer', 'util', 'path', 'net', 'fs', 'http'];
const PREFIXED = ['node:test', 'node:test/reporters', 'node:sea', 'node:sqlite'];
// What these hold depends on the machine or the run.
const PRIVATE_DATA = /^(process\.(env|config|mainModule|allowedNodeEnvironmentFlags)|globalThis\.(local|session)Storage)$|globalAgent\.|asyncWrapProviders/;
// The owners whose plain values are the same in every run on Linux.
const FIXED_VALUES = /constants|^(buffer|cluster|dns|dns\/promises|fs|http|http\.STATUS_CODES|os|path\/win32|worker_threads)$/;
const LANGUAGE = new Set([Object.prototype, Function.prototype, Error.prototype, Error, Uint8Array.prototype, Uint8Array, Array.prototype]);
const FUNCTION_PARTS = ['length', 'name', 'prototype', 'arguments', 'caller', 'super_'];

const keys = new Map();
const taken = new Set();
const waiting = [];
const records = {};

const isObject = (value) => Object(value) === value;

function name(value, key) {
  if (!keys.has(value)) {
    while (taken.has(key)) key += '_';
    taken.add(key);
    keys.set(value, key);
    waiting.push(value);
    if (typeof value === 'function' && isClass(value)) name(value.prototype, `${key}.prototype`);
  }
  return keys.get(value);
}

function spell(key) {
  if (typeof key === 'string') return key;
  const wellKnown = Object.getOwnPropertyNames(Symbol).find((each) => Symbol[each] === key);
  if (wellKnown) return `@${wellKnown}`;
  return Symbol.keyFor(key) && `@@${Symbol.keyFor(key)}`;
}

function ownMembers(owner) {
  const skipped = typeof owner === 'function' ? FUNCTION_PARTS : ['constructor'];
  return Reflect.ownKeys(owner).filter((key) => spell(key) && !skipped.includes(key));
}

function isClass(fn) {
  const { prototype } = fn;
  if (!isObject(prototype) || !Object.prototype.hasOwnProperty.call(prototype, 'constructor')) return false;
  return ownMembers(prototype).length > 0 || Object.getPrototypeOf(prototype) !== Object.prototype;
}

function read(owner, key) {
  try {
    return owner[key];
  } catch {
    return undefined;
  }
}

function kindOf(owner, ownerKey, key, slot) {
  const path = `${ownerKey}.${spell(key)}`;
  const isState = ownerKey.endsWith('.prototype') || ownerKey.startsWith('process.std');
  if (PRIVATE_DATA.test(path) || (isState && slot.get && key !== Symbol.toStringTag)) return '?';
  const value = read(owner, key);
  if (typeof value === 'function') {
    const hasMembers = !isState && (isClass(value) || ownMembers(value).some((member) => member !== Symbol.toPrimitive));
    return hasMembers ? `c${name(value, path)}` : `f${value.length}`;
  }
  if (isObject(value) && !Array.isArray(value)) return isState || path.includes('._') || path.split('.').length > 3 ? '?' : `o${name(value, path)}`;
  const fixed = (key === Symbol.toStringTag && value !== undefined) || (FIXED_VALUES.test(ownerKey) && !/_VER|Cipher/.test(path)) || (/^[A-Z_]+$/.test(spell(key)) && slot.writable === false);
  return fixed && value !== Infinity && typeof value !== 'bigint' && typeof value !== 'symbol' ? `=${JSON.stringify(value) || ''}` : '?';
}

function describe(owner) {
  const ownerKey = keys.get(owner);
  const record = (records[ownerKey] = {});
  for (const key of ownMembers(owner)) {
    const slot = Object.getOwnPropertyDescriptor(owner, key);
    const isLanguage = owner === globalObject && !keys.has(read(owner, key)) && isObject(read(owner, key));
    record[spell(key)] = (slot.enumerable ? '+' : '-') + (isLanguage ? 'f1' : kindOf(owner, ownerKey, key, slot));
  }
  if (typeof owner === 'function' && isClass(owner)) record.prototype = `-o${keys.get(owner.prototype)}`;
  const parent = Object.getPrototypeOf(owner);
  if (parent === null || LANGUAGE.has(parent) || owner === globalObject || (typeof owner === 'function' && !keys.has(parent))) return;
  const type = parent.constructor;
  record['^'] = `-o${name(parent, `${type && type.prototype === parent && type.name || ownerKey}.prototype`)}`;
}

function describeWaiting() {
  while (waiting.length > 0) describe(waiting.shift());
}

function load(modules) {
  for (const each of modules) {
    try {
      const exported = require(each);
      records.builtins[each] = `+${typeof exported === 'function' ? 'c' : 'o'}${name(exported, each)}`;
    } catch {
      // This build lacks it, or has it behind a flag.
    }
  }
}

// The engine has the language's own globals, except for these.
function nameGlobals() {
  const language = require('vm').runInNewContext('Object.getOwnPropertyNames(this)');
  const lacking = /^(Intl|WebAssembly|Temporal|FinalizationRegistry|(Async)?DisposableStack|SuppressedError)$/;
  name(globalObject, 'globalThis');
  for (const key of Object.getOwnPropertyNames(globalObject)) {
    const value = PRIVATE_DATA.test(`globalThis.${key}`) ? undefined : read(globalObject, key);
    if (isObject(value) && (!language.includes(key) || lacking.test(key))) name(value, taken.has(key) ? `globalThis.${key}` : key);
  }
}

// The fields of an instance are listed with its prototype.
function addFields(instances) {
  for (const [key, instance] of instances) name(Object.getPrototypeOf(instance), `${key}.prototype`);
  describeWaiting();
  for (const [, instance] of instances) {
    const record = records[keys.get(Object.getPrototypeOf(instance))];
    const inherited = (each, field) => Boolean(each) && (field in each || (each['^'] && inherited(records[each['^'].slice(2)], field)));
    for (const field of Object.getOwnPropertyNames(instance)) if (!inherited(record, field)) record[field] = '-?';
  }
}

samples().then((instances) => {
  records.builtins = {};
  for (const each of builtinModules.filter((module) => module.startsWith('_'))) records.builtins[each] = '+?';
  const modules = [...FIRST, ...builtinModules, ...PREFIXED].filter((module) => !/^(_|v8\/|node-inspect|internal\/)/.test(module));
  load(modules.filter((module) => !INTRUSIVE.includes(module)));
  nameGlobals();
  describeWaiting();
  addFields(instances);
  load(INTRUSIVE);
  describeWaiting();
  process.stdout.write(JSON.stringify({ version: process.versions.node, records }), () => process.exit());
});
