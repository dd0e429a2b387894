import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type JSONRPCRequest,
  type ProgressToken,
  type RequestId,
} from '@modelcontextprotocol/server';
import type * as z from 'zod';
import type { Caller, Request } from '../gateway/call.ts';
import { clientName, traceContext } from './origin.ts';
import type { Peer } from './peer.ts';
import { invalidParams } from './rpc-error.ts';

/** One request from its arrival to its reply. It is what the gateway gets as the `Request`. */
export class Exchange implements Request {
  readonly id: RequestId;
  readonly peer: Peer;
  /** The request is of revision 2026-07-28, and not of the era that starts with `initialize`. */
  readonly modern: boolean;
  /** What a modern request says that its client can do. */
  readonly capabilities: ClientCapabilities | undefined;

  readonly caller: Caller;
  readonly via: Request['via'];
  readonly client: string;
  readonly address: string | undefined;
  readonly traceparent: string | undefined;
  readonly tracestate: string | undefined;
  readonly onProgress: Request['onProgress'];
  elicitation: Request['elicitation'];
  cancelled = false;

  readonly #params: unknown;
  #controller: AbortController | undefined;
  #ended = false;

  constructor({ id, params }: JSONRPCRequest, modern: boolean, peer: Peer) {
    const meta = params?._meta;
    const envelope = modern ? meta : undefined;
    const info = envelope?.[CLIENT_INFO_META_KEY] as Implementation | undefined;
    const trace = traceContext(meta?.traceparent, meta?.tracestate) ?? peer.origin;

    this.id = id;
    this.peer = peer;
    this.modern = modern;
    this.capabilities = envelope?.[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
    this.caller = peer.caller;
    this.via = peer.origin.via;
    this.client = info?.name ? clientName(info.name) : peer.origin.client;
    this.address = peer.origin.address;
    this.traceparent = trace.traceparent;
    this.tracestate = trace.tracestate;
    this.onProgress = meta?.progressToken === undefined ? undefined : this.#progressReporter(meta.progressToken);
    this.#params = params ?? {};
  }

  /** Made on first use: a call that the cache answers never needs one. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.cancelled) this.#controller.abort();
    return this.#controller.signal;
  }

  cancel(): void {
    this.cancelled = true;
    this.#controller?.abort();
  }

  /** Nothing is sent about the request from now on, though work that it shares with another may go on. */
  end(): void {
    this.#ended = true;
  }

  /** The request's parameters. It throws an `RpcError` if they do not fit. */
  params<Params>(schema: z.ZodType<Params>): Params {
    const parsed = schema.safeParse(this.#params);
    if (parsed.success) return parsed.data;
    const faults = parsed.error.issues
      .slice(0, 3)
      .map(({ path, message }) => `${path.join('.').slice(0, 80)}: ${message}`);
    throw invalidParams(`Invalid params. ${faults.join('; ')}`);
  }

  notify(method: string, params: object): void {
    if (!this.cancelled && !this.#ended) this.peer.notify(JSON.stringify({ jsonrpc: '2.0', method, params }));
  }

  #progressReporter(progressToken: ProgressToken): Request['onProgress'] {
    let last = -1;
    return (progress, total, message) => {
      // The protocol demands that progress rises with each notification.
      if (progress <= last) return;
      last = progress;
      this.notify('notifications/progress', { progressToken, progress, total, message });
    };
  }
}
