import { GatewayError } from '../../errors.ts';
import { MissingObjectError, type Query } from '../database.ts';

/** What a caller is told of a failure. It never repeats SQLite's own message, which may quote data. */
export function translate(error: unknown, query: Query): GatewayError {
  if (error instanceof GatewayError) return error;
  const { code = 'no code', message } = error as NodeJS.ErrnoException;
  if (/^no such (table|column)/.test(message)) {
    return new MissingObjectError(`A ${message.includes('such table') ? 'table' : 'column'} does not exist.`);
  }
  if (code === 'SQLITE_BUSY') return new GatewayError('UNAVAILABLE', 'The SQLite file is being written. Try again.');
  if (/^(E[A-Z]+$|SQLITE_(CANTOPEN|NOTADB|CORRUPT|IOERR))/.test(code)) {
    return new GatewayError(
      'UNAVAILABLE',
      `The SQLite file is missing, unreadable or not a database (${code}). Ask an administrator to check database.file.`,
    );
  }
  if (
    query.kind === 'free' &&
    /^no such function|syntax error$|^unrecognized token|^wrong number of arg/.test(message)
  ) {
    return new GatewayError(
      'SQL_NEEDS_SERVER',
      'This environment is a SQLite file, which lacks a function or clause in this SQL. Simplify it, or use a real database.',
    );
  }
  return new GatewayError('DATABASE_ERROR', `SQLite could not run the statement (${code}). Check its names and types.`);
}
