// Holds back each thread-pool request that the program will notice, until its turn has come.
// A turn is the number of the step that the request leads to. One that leads to none has a
// turn between two steps.
const { now } = require('./record');
const settings = require('./settings');
const { restUntil } = require('./stalls');

const { setTimeout, clearTimeout } = global;

class Holds {
  constructor(course) {
    this.course = course;
    // held is in order of turn.
    this.held = [];
    this.running = 0;
    this.doneBy = 0;
    this.watchdog = null;
  }

  submit(request) {
    const { course, held } = this;
    request.turn = course.turnOf(request);
    if (course.lost || !(request.turn > course.position - 1)) {
      this.start(request);
      return;
    }
    const after = held.findIndex((other) => other.turn > request.turn);
    held.splice(after < 0 ? held.length : after, 0, request);
    // A request keeps the loop alive, so a held one must too. If its turn never comes, it starts anyway.
    if (this.watchdog === null) this.watchdog = setTimeout(() => course.abandon(), course.timeLeft() + 57);
  }

  start(request) {
    request.start();
    this.running++;
    this.doneBy = now() + this.course.tactic.ioTime * (request.quick ? 1 : 3);
  }

  // release starts the requests that are next, in order, so that one poll finds them all.
  // Unless that is urgent, it first lets those under way catch up.
  release(urgent) {
    const { course, held } = this;
    if (held.length === 0 || held[0].turn > course.position) return;
    const othersComing = this.running > 0 && settings.slowFiles.length === 0 && !settings.mentions.crypto;
    if (course.tactic.batch && othersComing && !urgent) return;
    let last = this.startNext();
    while (course.tactic.batch && held.length > 0 && !course.hasTaskBetween(last.turn, held[0].turn)) {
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

module.exports = { Holds };
