module.exports = host.load('cloner')(host.unmodelled);
