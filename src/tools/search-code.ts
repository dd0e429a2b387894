import * as z from 'zod';
import { MissingObjectError } from '../db/database.ts';
import { GatewayError } from '../errors.ts';
import { html, htmlCorpus } from '../peopletools/definitions/html.ts';
import { peopleCodeCorpus } from '../peopletools/definitions/peoplecode/corpus.ts';
import { peoplecode } from '../peopletools/definitions/peoplecode/peoplecode.ts';
import { sqlCorpus } from '../peopletools/definitions/sql/corpus.ts';
import { sql } from '../peopletools/definitions/sql/sql.ts';
import { cleanPrefix } from '../peopletools/definitions/typed-name.ts';
import type { Corpus } from '../peopletools/source/corpus.ts';
import { HIDDEN } from '../peopletools/source/redact.ts';
import { noteGaps } from '../peopletools/source/scan.ts';
import { type Position, searchText } from '../peopletools/source/search-text.ts';
import { mayRead, requireReadable, toolFor } from './definitions/type-access.ts';
import { roomBeside } from './source-page.ts';
import { defineTool, type EnvironmentAccess } from './tool.ts';

const KINDS = [
  { type: peoplecode, corpus: peopleCodeCorpus },
  { type: sql, corpus: sqlCorpus },
  { type: html, corpus: htmlCorpus },
];
/** For `coverage` and `notCovered`, which are not known until the matches are. */
const COVERAGE_BYTES = 1500;

export const searchCode = defineTool({
  name: 'search_code',
  title: 'Search code',
  description:
    'Finds literal text, in any letter case, in PeopleCode, SQL (objects, views, App Engine) and HTML. Gives each ' +
    'matching line and how much was searched. Use it to find where a function is defined or called, or what updates ' +
    'a table (give its name alone). For all uses of a definition, use find_references.',
  input: z.object({
    query: z.string().min(1).max(500).describe('Not a pattern. Blanks and line breaks must match'),
    kind: z.enum(['peoplecode', 'sql', 'html']).optional(),
    prefix: z.string().max(200).optional().describe('Only definitions whose names start with this'),
    whole_word: z.boolean().default(false),
    limit: z.int().min(1).max(1000).default(100),
  }),
  output: z.object({
    matches: z.array(
      z.object({
        type: z.string(),
        definition: z.string(),
        variant: z.string().optional(),
        line: z.int(),
        function: z.string().optional().describe('The function or method that the line is in.'),
        snippet: z.string(),
      }),
    ),
    coverage: z
      .array(z.object({ kind: z.string(), total: z.int(), searched: z.int(), withoutSource: z.int().optional() }))
      .describe('For each kind that this page reached. `searched` includes earlier pages.'),
  }),
  right: 'metadata',
  statements: KINDS.flatMap(({ corpus }) => corpus.statements),
  heavy: true,
  separate: true,
  example: { environment: 'HRDEV', query: 'UPDATE PS_JOB' },

  async run({ query: typed, kind, prefix = '', whole_word: wholeWord, limit }, context) {
    const { reader } = context.environment;
    const query = typed.replace(/[\uFEFF\u200B]/g, '');
    if (!/\S/.test(query) || query.includes(HIDDEN)) {
      throw new GatewayError('INVALID_INPUT', 'The query holds nothing to look for. Give some text, such as a name.');
    }
    const corpora = readableCorpora(context.environment, kind);
    const { matches, coverage, next, timedOut } = await searchText(reader, corpora, {
      needle: { text: query, wholeWord },
      prefix: cleanPrefix(prefix),
      from: context.resumeAt as Position | undefined,
      limit,
      maxBytes: roomBeside({}, context) - COVERAGE_BYTES,
      progress: (...step) => context.progress(...step),
    }).catch((error: unknown) => {
      if (!(error instanceof MissingObjectError) || kind) throw error;
      throw new MissingObjectError(`${error.message} Meanwhile, kind can narrow the search to what can be read.`);
    });

    for (const [corpus, covered] of coverage) noteGaps(reader, corpus, covered);
    if (timedOut) reader.notCovered.add('Time ran out before the search was done. Pass nextCursor to carry on.');
    if (next) context.continueAt(next);
    context.audit({ rows: matches.length });
    return {
      matches,
      coverage: [...coverage].map(([corpus, { total, searched, withoutSource }]) => ({
        kind: corpus.type,
        total,
        searched,
        withoutSource: withoutSource || undefined,
      })),
    };
  },
});

/** Snippets would give away the source that a tool which is turned off withholds. */
function readableCorpora(environment: EnvironmentAccess, kind: string | undefined): Corpus[] {
  return KINDS.filter(({ type }) => !kind || type.type === kind).flatMap(({ type, corpus }) => {
    if (kind) requireReadable(environment, type);
    if (mayRead(environment, type)) return [corpus];
    environment.reader.notCovered.add(`The text of ${corpus.noun}: ${toolFor(type)} is turned off here.`);
    return [];
  });
}
