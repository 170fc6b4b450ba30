// As much of ReadableStream as it takes to ask whether a message has a body, and to cancel that. Reading one stops the model.

const { settleAfterJobs } = require('internal/fetch/settle');

let streamOf;

class ReadableStream {
  #onCancel;

  static {
    streamOf = (onCancel) => {
      const stream = new ReadableStream();
      stream.#onCancel = onCancel;
      return stream;
    };
  }

  constructor(source = undefined) {
    if (source !== undefined) host.unmodelled('ReadableStream');
  }

  cancel() {
    this.#onCancel?.();
    return new Promise((resolve) => { settleAfterJobs(() => resolve()); });
  }
}

module.exports = { ReadableStream, streamOf };
