// Holds back each thread-pool request that ends in a mark until that mark's turn has come.
const { now } = require('./record');
const settings = require('./settings');
const { restUntil } = require('./stalls');

const { setTimeout, clearTimeout } = global;

class Holds {
  // course is the Course being followed. onChange is called as a request comes or goes.
  constructor(course, onChange) {
    this.course = course;
    this.onChange = onChange;
    this.held = new Map();
    this.running = 0;
    this.doneBy = 0;
    this.watchdog = null;
    // lessons maps a request's name to the first text printed after it, for the next attempt.
    this.lessons = {};
    this.enterScope('script', undefined);
  }

  // A request is named after the callback or request that made it, and belongs to the same File call.
  enterScope(name, owner, request) {
    this.scope = { name, owner, request, requests: 0, marks: 0 };
  }

  submit(request) {
    const { scope, course } = this;
    request.name = `${scope.name}/${scope.requests++}`;
    request.owner = scope.owner;
    const turn = request.owner === undefined ? course.turns[request.name] : course.turnOf(request);
    if (course.lost || !(turn >= course.position) || this.held.has(turn)) {
      this.start(request);
    } else {
      this.held.set(turn, request);
      // A request keeps the loop alive, so a held one must too. If its turn never comes, it starts anyway.
      if (this.watchdog === null) this.watchdog = setTimeout(() => course.abandon(), course.timeLeft() + 257);
    }
    this.onChange();
  }

  start(request) {
    request.start();
    this.running++;
    this.doneBy = now() + this.course.tactic.ioTime * (request.quick ? 1 : 3);
  }

  completing(request) {
    this.running--;
    this.enterScope(request.name, request.owner, request);
    this.onChange();
  }

  printed(text) {
    const { request, marks } = this.scope;
    if (request !== undefined && request.owner === undefined && !(request.name in this.lessons)) {
      this.lessons[request.name] = { text, marks };
    }
  }

  // release starts the requests whose callbacks are next, in order, so that one poll finds them all.
  release(urgent) {
    const { course, held } = this;
    if (!held.has(course.position)) return;
    const othersComing = this.running > 0 && settings.slowFiles.length === 0 && !settings.mentions.crypto;
    if (course.tactic.batch && othersComing && !urgent) return;
    for (let turn = course.position; turn < course.steps.length; turn++) {
      if (held.has(turn)) {
        if (turn > course.position) restUntil(this.doneBy);
        this.startHeld(turn);
        if (!course.tactic.batch || held.size === 0) return;
      } else if (course.beginsTask(turn)) {
        return;
      }
    }
  }

  releaseAll() {
    for (const turn of [...this.held.keys()].sort((a, b) => a - b)) this.startHeld(turn);
  }

  startHeld(turn) {
    const request = this.held.get(turn);
    this.held.delete(turn);
    this.start(request);
    if (this.held.size > 0) return;
    clearTimeout(this.watchdog);
    this.watchdog = null;
  }
}

module.exports = { Holds };
