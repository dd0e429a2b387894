import { expect, test } from 'vitest';
import { rowOrderOf } from '../../src/guard/catalogue/row-order.ts';
import { checkPrinted } from '../../src/guard/policy/last-check.ts';
import { Masks } from '../../src/guard/policy/masks.ts';
import { TablePolicy } from '../../src/guard/policy/table-policy.ts';
import { parse } from '../../src/guard/syntax/parse.ts';

test('the built-in masks cover their kinds of field, and not their neighbours', () => {
  const masks = new Masks([]);
  const masked =
    'NATIONAL_ID DEP_NATIONAL_ID BIRTHDATE ACCOUNT_NUM BANK_ACCOUNT_NUM FROM_BNK_ACCT_NUM CRDMEM_ACCT_NBR OPERPSWD PTOPERPSWDV2 OPERPSWDSALT IBPASSWORD IBEXTERNALPWD OLDVALUE NEWVALUE';
  const shown = 'NATIONAL_ID_TYPE PRIMARY_NID ACCOUNT BANK_CD LASTPSWDCHANGE EMPLID BUSINESS_UNIT';
  expect(`${masked} ${shown}`.split(' ').filter((name) => masks.coversField(name))).toEqual(masked.split(' '));
});

test('a wildcard allows no table of grants, and no entry allows one of credentials', () => {
  const policy = new TablePolicy({
    allow: ['PS_DEPT_*', 'PS*DEFN', 'PSROLEUSER', 'PSACCESSPRFL'],
    presets: ['process-scheduler'],
  });
  const names = [
    'PS_DEPT_TBL',
    'PS_DEPT',
    'PSRECDEFN',
    'PSOPRDEFN',
    'PSSQLTEXTDEFN',
    'PSROLEUSER',
    'PSACCESSPRFL',
    'PSPRCSRQST',
  ];
  expect(names.filter((name) => policy.allows(name))).toEqual(['PS_DEPT_TBL', 'PSRECDEFN', 'PSROLEUSER', 'PSPRCSRQST']);
});

test.each([
  [['EMPLID', 'BIRTHDATE'], false, { kind: 'safe' }],
  [['SEX', 'BIRTHDATE'], false, { kind: 'steered', avoid: ['OTHER'], use: 'KEY' }],
  [['TRUNC("BIRTHDATE")'], false, { kind: 'steered', avoid: ['OTHER'], use: 'KEY' }],
  [[''], false, { kind: 'steered', avoid: ['OTHER'], use: 'KEY' }],
  [['BIRTHDATE'], true, { kind: 'exposed' }],
])('an index on %j, clustered: %s', (columns, clustered, expected) => {
  const indexes = [
    { name: 'KEY', columns: ['EMPLID'], clustered: false },
    { name: 'OTHER', columns, clustered },
  ];
  expect(rowOrderOf(indexes, ['EMPLID'], ['BIRTHDATE'])).toEqual(expected);
});

test.each([
  ['SELECT T1.EMPLID FROM SYSADM.PS_PERS_NID T1', 'outside its mask'],
  ['SELECT 1 FROM (SELECT M1.NATIONAL_ID FROM SYSADM.PS_PERS_NID M1) T1', 'outside its mask'],
  ['SELECT 1 FROM (SELECT * FROM SYSADM.PS_PERS_NID M1) T1', 'outside its mask'],
  ["SELECT 1 FROM (SELECT 1 FROM SYSADM.PS_PERS_NID M1 WHERE NATIONAL_ID = '1') T1", 'outside its mask'],
  ['SELECT 1 FROM SYSADM.PSOPRDEFN T1', 'unchecked'],
])('the last check would catch a printer that wrote %s', (sql, fault) => {
  const tables = new Map<string, any>([['PS_PERS_NID', { name: 'PS_PERS_NID', masked: ['NATIONAL_ID'] }]]);
  expect(() => checkPrinted(sql, parse(sql, 'oracle').query, tables, 'oracle')).toThrow(fault);
});

test.each([
  ['SELECT 1 - (2 - 3) FROM DUAL', 'SELECT 1 - 2 - 3 FROM DUAL'],
  ['SELECT 1 FROM DUAL', 'SELECT 1 FROM DUAL WHERE 1 = 0'],
  ['SELECT 1 FROM DUAL WHERE 1 = 0', 'SELECT 1 FROM DUAL'],
  ['SELECT 1 FROM DUAL WHERE 1 = 0', 'SELECT 1 FROM DUAL HAVING 1 = 0'],
])('the last check would catch a printer that made %s into %s', (checked, printed) => {
  const { query } = parse(checked, 'oracle');
  expect(() => checkPrinted(printed, query, new Map(), 'oracle')).toThrow('does not parse to the tree');
});
