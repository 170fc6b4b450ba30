// Defers each thread-pool request that the program will notice, until the replay reaches its position:
// the number of the step that the request leads to. One that leads to none lies between two steps.
const { now } = require('./record');
const settings = require('./settings');
const { restUntil } = require('./stalls');

const { setTimeout, clearTimeout } = global;

class DeferredRequests {
  constructor(replay) {
    this.replay = replay;
    // held is in order of position.
    this.held = [];
    this.running = 0;
    this.doneBy = 0;
    this.watchdog = null;
  }

  submit(request) {
    const { replay, held } = this;
    request.position = replay.positionOf(request);
    if (replay.lost || !(request.position > replay.position - 1)) {
      this.start(request);
      return;
    }
    const after = held.findIndex((other) => other.position > request.position);
    held.splice(after < 0 ? held.length : after, 0, request);
    // A request keeps the loop alive, so a held one must too. If its position is never reached, it starts anyway.
    if (this.watchdog === null) this.watchdog = setTimeout(() => replay.abandon(), replay.timeLeft() + 57);
  }

  start(request) {
    request.start();
    this.running++;
    this.doneBy = now() + this.replay.tactic.ioTime * (request.quick ? 1 : 3);
  }

  // release starts the requests that are next, in order, so that one poll finds them all.
  // Unless that is urgent, it first lets those under way catch up.
  release(urgent) {
    const { replay, held } = this;
    if (held.length === 0 || held[0].position > replay.position) return;
    const othersComing = this.running > 0 && settings.slowFiles.length === 0 && !settings.mentions.crypto;
    if (replay.tactic.batch && othersComing && !urgent) return;
    let last = this.startNext();
    while (replay.tactic.batch && held.length > 0 && !replay.hasTaskBetween(last.position, held[0].position)) {
      restUntil(this.doneBy);
      last = this.startNext();
    }
  }

  releaseAll() {
    while (this.held.length > 0) this.startNext();
  }

  startNext() {
    const request = this.held.shift();
    this.start(request);
    if (this.held.length === 0) {
      clearTimeout(this.watchdog);
      this.watchdog = null;
    }
    return request;
  }
}

module.exports = { DeferredRequests };
