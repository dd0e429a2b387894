import * as z from 'zod';
import { compact } from '../peopletools/definitions/compact.ts';
import { control } from '../peopletools/definitions/page/controls.ts';
import { LAYOUT_STATEMENTS, labelOf, readLayout } from '../peopletools/definitions/page/layout.ts';
import { loadPageHeaders, pageType } from '../peopletools/definitions/page/page.ts';
import { componentsWithPages, PLACEMENT_STATEMENTS, pagesHolding } from '../peopletools/definitions/page/placement.ts';
import type { Reader } from '../peopletools/sql/reader.ts';
import { notFound, resolveName } from './definitions/find-definition.ts';
import { withShortTexts } from './definitions/long-text.ts';
import { commonProperties, names, optionalText, typedNameSchema } from './definitions/schemas.ts';
import { defineTool } from './tool.ts';

const controlSchema = z.looseObject({
  type: z.string(),
  level: z.int().describe('Scroll level, 0 to 3.'),
  record: optionalText,
  field: optionalText,
  label: optionalText,
  use: names.optional(),
  value: optionalText.describe('What a radio button or ticked check box stores.'),
  subpage: optionalText.describe('The subpage that it holds, whose controls follow.'),
  secondaryPage: optionalText.describe('Describe that page for its controls.'),
  onSubpage: optionalText,
});

export const describePage = defineTool({
  name: 'describe_page',
  title: 'Describe a page',
  description:
    'A page: its controls in order with scroll level, label and the record and field behind each, subpages ' +
    'expanded, and the components that use it. For navigation and PeopleCode use describe_component.',
  input: z.object({ page: typedNameSchema.describe('Such as JOB_DATA1.') }),
  output: z.looseObject({
    page: z.string(),
    pageType: z.string(),
    ...commonProperties,
    components: names.optional().describe('Those that use it, directly or through another page.'),
    parentPages: names.optional().describe('Those that hold it as a subpage or secondary page, directly or not.'),
    controls: z.array(controlSchema),
  }),
  right: 'metadata',
  statements: [...pageType.statements, ...LAYOUT_STATEMENTS, ...PLACEMENT_STATEMENTS],
  cacheable: true,
  example: { page: 'JOB_DATA1' },

  async run({ page: typed }, context) {
    const { environment } = context;
    const { reader } = environment;
    const name = await resolveName(environment, pageType, typed);
    const [[page], layout, users] = await Promise.all([
      loadPageHeaders(reader, [name]),
      readLayout(reader, [name], { labels: true }),
      usersOf(reader, name),
    ]);
    if (!page) throw await notFound(environment, pageType, name);

    const { name: _name, ...properties } = page;
    return {
      page: name,
      ...withShortTexts(properties, 'page', context),
      ...users,
      controls: layout.map((row) => ({
        ...control(row, labelOf(row)),
        ...(row.page !== name && { onSubpage: row.page }),
      })),
    };
  },
});

async function usersOf(reader: Reader, page: string): Promise<{ components?: string[]; parentPages?: string[] }> {
  const parentPages = await pagesHolding(reader, [page]);
  const components = await reader.optional(
    'The components that use it',
    componentsWithPages(reader, [page, ...parentPages]),
  );
  return { components, ...compact({ parentPages }) };
}
