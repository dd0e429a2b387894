import {
  LATEST_PROTOCOL_VERSION,
  type ServerCapabilities,
  SUBSCRIPTION_ID_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Caller, Gateway } from '../../gateway/call.ts';
import { MODERN_VERSION } from '../revision.ts';
import { canElicit } from '../confirmation.ts';
import { instructionsFor } from '../instructions.ts';
import { LIST_TTL_MS, type Method, SERVER_INFO } from '../method.ts';
import { clientName } from '../origin.ts';

const CAPABILITIES: ServerCapabilities = { tools: {}, resources: {}, prompts: {}, completions: {} };

const mode = z.object({}).optional();
const initializeParams = z.object({
  protocolVersion: z.string(),
  capabilities: z.object({ elicitation: z.object({ form: mode, url: mode }).optional() }),
  clientInfo: z.object({ name: z.string() }),
});
const listenParams = z.object({ notifications: z.object({}) });

function introduction(gateway: Gateway, caller: Caller): { capabilities: ServerCapabilities; instructions: string } {
  const instructions = instructionsFor(gateway.environmentsOf(caller), gateway.toolsFor(caller));
  return { capabilities: CAPABILITIES, instructions };
}

export const initialize: Method = {
  era: 'legacy',
  run(exchange, gateway) {
    const { protocolVersion, capabilities, clientInfo } = exchange.params(initializeParams);
    exchange.peer.greet(clientName(clientInfo.name), canElicit(capabilities));
    return {
      protocolVersion: SUPPORTED_PROTOCOL_VERSIONS.includes(protocolVersion)
        ? protocolVersion
        : LATEST_PROTOCOL_VERSION,
      serverInfo: SERVER_INFO,
      ...introduction(gateway, exchange.caller),
    };
  },
};

export const ping: Method = { era: 'legacy', run: () => ({}) };

export const discover: Method = {
  era: 'modern',
  ttlMs: LIST_TTL_MS,
  run: ({ caller }, gateway) => ({ supportedVersions: [MODERN_VERSION], ...introduction(gateway, caller) }),
};

/** The gateway announces no changes, so a subscription is acknowledged as empty and ends at once. */
export const listen: Method = {
  era: 'modern',
  run(exchange) {
    exchange.params(listenParams);
    const _meta = { [SUBSCRIPTION_ID_META_KEY]: exchange.id };
    exchange.notify('notifications/subscriptions/acknowledged', { notifications: {}, _meta });
    return { _meta };
  },
};
