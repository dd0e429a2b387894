import { TEXT_OF_SQL } from '../../peopletools/definitions/sql/stored-sql.ts';
import { int, type Statement, statement, text } from '../../peopletools/sql/statement.ts';

const record = { record: text('RECNAME'), override: text('SQLTABLENAME'), type: int('RECTYPE') };
/** SQL tables, SQL views and query views. */
export const BUILDABLE_TYPES = [0, 1, 6];
const BUILDABLE = `RECTYPE IN (${BUILDABLE_TYPES.join(', ')})`;

export const RECORDS_BY_NAME = statement({
  name: 'guard.records-by-name',
  binds: { names: 'list' },
  select: record,
  from: `{PSRECDEFN} WHERE RECNAME IN (:names) AND ${BUILDABLE} ORDER BY RECNAME`,
});

/** The records that go by one of the names, or have it as their table, language record or audit record. */
export const RECORDS_AROUND = statement({
  name: 'guard.records-around',
  binds: { names: 'list' },
  select: { ...record, language: text('RELLANGRECNAME'), audit: text('AUDITRECNAME') },
  from: `{PSRECDEFN} WHERE RECNAME IN (:names) OR SQLTABLENAME IN (:names)
    OR RELLANGRECNAME IN (:names) OR AUDITRECNAME IN (:names)`,
  scans: 'briefly',
});

export const ALL_RECORDS = statement({
  name: 'guard.all-records',
  binds: {},
  select: record,
  from: `{PSRECDEFN} WHERE ${BUILDABLE} ORDER BY RECNAME`,
  scans: true,
});

export const RECORD_FIELDS = statement({
  name: 'guard.record-fields',
  binds: { records: 'list' },
  select: {
    record: text('R.RECNAME'),
    name: text('R.FIELDNAME'),
    useEdit: int('R.USEEDIT'),
    type: int('F.FIELDTYPE'),
    length: int('F.LENGTH'),
    decimals: int('F.DECIMALPOS'),
    format: int('F.FORMAT'),
  },
  from: `{PSRECFIELDDB} R LEFT JOIN {PSDBFIELD} F ON F.FIELDNAME = R.FIELDNAME
    WHERE R.RECNAME IN (:records) ORDER BY R.RECNAME, R.FIELDNUM`,
});

export const GUARD_STATEMENTS: readonly Statement[] = [
  RECORDS_BY_NAME,
  RECORDS_AROUND,
  ALL_RECORDS,
  RECORD_FIELDS,
  TEXT_OF_SQL,
];
