// The web platform's globals that Node has too. Each file is loaded when one of its names is first read.

const homes = {
  'internal/event_target': ['Event', 'CustomEvent', 'EventTarget'],
  'internal/abort': ['AbortController', 'AbortSignal'],
  'internal/clone': ['DOMException', 'structuredClone'],
  worker_threads: ['MessageChannel', 'MessagePort'],
  'internal/text': ['TextEncoder', 'TextDecoder', 'atob', 'btoa'],
};

for (const [home, names] of Object.entries(homes)) {
  for (const name of names) Object.defineProperty(exports, name, { get: () => require(home)[name], enumerable: true });
}
