// HTTP servers and clients, on the sockets of net.

if (!host.has('modernHttp')) host.unmodelled('node:http before Node 18.16');

const { validateInteger } = require('internal/errors');
const { METHODS, STATUS_CODES, validateHeaderName, validateHeaderValue } = require('internal/http/fields');
const { Agent, defaults } = require('internal/http/agent');
const { IncomingMessage } = require('internal/http/incoming');
const { OutgoingMessage } = require('internal/http/outgoing');
const { ClientRequest } = require('internal/http/request');
const { ServerResponse } = require('internal/http/response');
const { Server, onConnection } = require('internal/http/server');

module.exports = {
  _connectionListener: onConnection, METHODS: [...METHODS], STATUS_CODES,
  Agent, ClientRequest, IncomingMessage, OutgoingMessage, Server, ServerResponse, validateHeaderName, validateHeaderValue,
  createServer: function createServer(options, listener) { return new Server(options, listener); },
  request: (url, options, callback) => new ClientRequest(url, options, callback),

  get(url, options, callback) {
    const request = new ClientRequest(url, options, callback);
    request.end();
    return request;
  },

  setMaxIdleHTTPParsers(max) { validateInteger(max, 'max', 1); },
  get globalAgent() { return defaults.agent; },
  set globalAgent(agent) { defaults.agent = agent; },
};
