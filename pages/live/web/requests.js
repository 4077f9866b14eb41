// What all requests to our routes have in common: see pages/shell/routes.py.

/** The server's own answer that it will not do something. */
export class Refusal extends Error {
  /** @param {string} reason @param {number} status */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}

/** The line that goes before this content. @param {{secret: string}} header @param {string | Blob} content */
export function headerLine(header, content) {
  const size = content instanceof Blob ? content.size : new TextEncoder().encode(content).length;
  return `${JSON.stringify({ ...header, size })}\n`;
}
