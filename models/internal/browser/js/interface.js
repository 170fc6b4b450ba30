// Makes a class look like one of Chrome's interfaces.

const { defineProperty } = Object;

// Each member that Chrome has and the object lacks stops the model, whether read or written.
function refuseMissing(object, name, label = name) {
  for (const member of host.names(name).split(' ')) {
    if (!member || member in object) continue;
    if (member.startsWith('on')) {
      require('target').defineHandlers(object, [member]);
    } else {
      const refuse = () => host.unmodelled(`${label}.${member}`);
      defineProperty(object, member, { get: refuse, set: refuse, configurable: true });
    }
  }
  return object;
}

function expose(...types) {
  for (const type of types) {
    defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
    refuseMissing(type.prototype, type.name);
  }
}

// Gives a class and its instances numbered constants.
function enumerate(type, constants) {
  for (const [name, value] of Object.entries(constants)) {
    for (const owner of [type, type.prototype]) defineProperty(owner, name, { value });
  }
}

const failure = (name, message) => new (require('internal/clone').DOMException)(message, name);

module.exports = { refuseMissing, expose, enumerate, failure };
