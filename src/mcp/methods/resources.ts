import * as z from 'zod';
import { MARKDOWN, readDocument } from '../definition-documents.ts';
import { LIST_TTL_MS, type Method } from '../method.ts';
import { parseResourceUri, uriTemplate } from '../resource-uri.ts';
import { invalidParams, RpcError } from '../rpc-error.ts';
import { visibleTypes } from '../visible-types.ts';

/** The older era has a code of its own for this. */
const LEGACY_RESOURCE_NOT_FOUND = -32002;

const readParams = z.object({ uri: z.string().max(8192) });

/** A database has hundreds of thousands of definitions. They are reached through the templates. */
export const listResources: Method = { ttlMs: LIST_TTL_MS, run: () => ({ resources: [] }) };

export const listTemplates: Method = {
  ttlMs: LIST_TTL_MS,
  run: ({ caller }, gateway) => ({
    resourceTemplates: visibleTypes(gateway.environmentsOf(caller)).map(({ type, title }) => ({
      uriTemplate: uriTemplate(type),
      name: type,
      title,
      description: `${title}, as a Markdown document. Give the environment if you have several.`,
      mimeType: MARKDOWN,
    })),
  }),
};

export const readResource: Method = {
  ttlMs: 0,
  async run(exchange, gateway) {
    const { uri } = exchange.params(readParams);
    const address = parseResourceUri(uri);
    if (!address) throw invalidParams('A resource is named like psft://record/JOB?environment=HRDEV.', { uri });
    try {
      return { contents: [{ ...(await readDocument(gateway, exchange, address)), uri }] };
    } catch (error) {
      if (!(error instanceof RpcError) || error.details.reason !== 'NOT_FOUND') throw error;
      const code = exchange.modern ? error.details.code : LEGACY_RESOURCE_NOT_FOUND;
      throw new RpcError(error.message, { ...error.details, code, data: { uri } });
    }
  },
};
