// Names each thread-pool request after the callback or request that made it, so that it has the
// same name in every run, and notes what followed it. lessons.go turns the notes into turns.
const settings = require('./settings');

class Lineage {
  constructor() {
    this.lessons = {};
    this.marks = 0;
    this.scriptMarks = undefined;
    this.enter('script');
  }

  // owner is the File call that the scope's requests belong to.
  enter(name, owner, lesson) {
    this.scope = { name, owner, lesson, requests: 0, marks: 0 };
  }

  endTask() {
    if (this.scriptMarks === undefined && this.scriptHasRun()) this.scriptMarks = this.marks;
  }

  // Until an ES module has made a mark, a request may be Node's own, reading that module.
  scriptHasRun() {
    return !settings.module || this.marks > 0;
  }

  submitted(request) {
    const { scope } = this;
    Object.assign(request, { name: `${scope.name}/${scope.requests++}`, owner: scope.owner, own: this.scriptHasRun() });
    if (scope.lesson !== undefined && scope.marks === 0) scope.lesson.noticed = false;
  }

  completing({ name, owner, own }) {
    if (owner === undefined) this.lessons[name] = { noticed: own, from: this.scriptMarks };
    this.enter(name, owner, this.lessons[name]);
  }

  marked(armedKind) {
    const { lesson } = this.scope;
    if (lesson !== undefined && this.scope.marks === 0 && this.scriptMarks !== undefined) {
      Object.assign(lesson, { noticed: true, arms: armedKind });
    }
    this.scope.marks++;
    this.marks++;
  }

  printed(text) {
    const { lesson, marks } = this.scope;
    if (lesson !== undefined && lesson.text === undefined) Object.assign(lesson, { text, marks });
  }
}

module.exports = { Lineage };
