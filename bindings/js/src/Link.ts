import type { Pointer } from "./exports.js";
import type { Module } from "./Module.js";

/** What the link needs of a WebSocket. The browser's has it, and so has that of the `ws` package. */
export interface Socket {
  binaryType: string;
  readonly readyState: number;
  readonly bufferedAmount: number;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
  addEventListener(type: "open" | "message" | "error" | "close", listener: (event: object) => void): void;
}

export interface LinkOptions {
  /** How many bytes may wait for an editor that has stopped reading, before the link is dropped. By default 16 MiB. */
  backlog?: number;
  /** Hears when `state` or `problem` changes. It is never called from inside a step. */
  onChange?: (link: Link) => void;
}

const OPEN = 1;

/** The live link to the editor. The game never waits for it, and plays on when it closes. */
export class Link {
  #state: "connecting" | "open" | "closed" = "connecting";
  #problem = "";
  /** Set when the stream has a gap, which nothing may follow. */
  #isCut = false;
  readonly #module: Module;
  readonly #socket: Socket;
  readonly #options: LinkOptions;

  /** @internal */
  constructor(module: Module, socket: Socket, send: Pointer, options: LinkOptions) {
    this.#module = module;
    this.#socket = socket;
    this.#options = options;
    socket.binaryType = "arraybuffer";
    const start = () => {
      if (this.#state !== "connecting") return;
      this.#state = "open";
      if (module.ok(module.enter().garrison_link(module.game, send, 0))) options.onChange?.(this);
      else this.#end(module.error());
    };
    const lose = () => {
      this.#end(this.#state === "open" ? "The editor has left." : "The editor did not answer.");
    };
    socket.addEventListener("open", start);
    socket.addEventListener("error", lose);
    socket.addEventListener("close", lose);
    socket.addEventListener("message", (event) => {
      if ("data" in event && event.data instanceof ArrayBuffer) this.#receive(new Uint8Array(event.data));
    });
    if (socket.readyState >= OPEN) queueMicrotask(socket.readyState === OPEN ? start : lose);
  }

  get state(): "connecting" | "open" | "closed" {
    return this.#state;
  }

  /** Why it closed, or why the editor's last message was refused. Otherwise empty. */
  get problem(): string {
    return this.#problem;
  }

  close(): void {
    this.#end("");
  }

  /** @internal */
  send(bytes: Uint8Array<ArrayBuffer>): void {
    if (this.#isCut || this.#socket.readyState !== OPEN) return;
    if (this.#socket.bufferedAmount <= (this.#options.backlog ?? 16 << 20)) {
      this.#socket.send(bytes.slice());
      return;
    }
    this.#isCut = true;
    queueMicrotask(() => {
      this.#end("The editor fell too far behind.");
    });
  }

  #receive(bytes: Uint8Array): void {
    if (this.#state !== "open") return;
    const m = this.#module;
    const problem = m.ok(m.enter().garrison_link_receive(m.game, m.copy(bytes), bytes.length)) ? "" : m.error();
    if (problem === this.#problem) return;
    this.#problem = problem;
    this.#options.onChange?.(this);
  }

  #end(problem: string): void {
    if (this.#state === "closed") return;
    const m = this.#module;
    if (this.#state === "open") m.leave(m.enter().garrison_link(m.game, 0, 0));
    this.#state = "closed";
    this.#problem = problem;
    this.#socket.close();
    this.#options.onChange?.(this);
  }
}
