import { parse } from 'node:querystring';
import express, { type RequestHandler } from 'express';
import { z } from 'zod';
import { createBadRequestError, HttpError } from './http-error.ts';

/** Several times the largest form of a game, which is a batch of moves. */
const DEFAULT_MAX_BODY_BYTES = 256 * 1024;

/** The maximum number of fields in a form. A Sudoku form has fewer than 100. */
const MAX_FIELD_COUNT = 200;

const FORM_CONTENT_TYPE = /^application\/x-www-form-urlencoded/i;

/**
 * Creates middleware that parses a POST request's URL-encoded form into `request.body`. `maxBodyBytesByPath` lists the
 * paths whose limit is not `DEFAULT_MAX_BODY_BYTES`.
 */
export function createFormParser(maxBodyBytesByPath: Record<string, number>): RequestHandler {
  const defaultParser = createLimitedParser(DEFAULT_MAX_BODY_BYTES);
  const parsersByPath = new Map(
    Object.entries(maxBodyBytesByPath).map(([path, maxBodyBytes]) => [
      path,
      createLimitedParser(maxBodyBytes),
    ]),
  );
  return (request, response, next) =>
    request.method === 'POST'
      ? (parsersByPath.get(request.path) ?? defaultParser)(request, response, next)
      : next();
}

/**
 * Creates middleware that parses a form of at most `maxBodyBytes` and `MAX_FIELD_COUNT`. No form has nested fields, so
 * `node:querystring` is sufficient, and it is faster than Express's parser.
 */
function createLimitedParser(maxBodyBytes: number): RequestHandler {
  // Read a body of any content type, so that JSON or a file upload is rejected rather than treated as an empty form.
  const readTextBody = express.text({ limit: maxBodyBytes, type: () => true });
  const tooLargeError = new HttpError(
    413,
    'That form is too large',
    `The limit is ${maxBodyBytes / 1024} KB and ${MAX_FIELD_COUNT} fields. Nothing was changed.`,
  );
  return (request, response, next) =>
    readTextBody(request, response, (error) => {
      const bodyText: string = request.body ?? '';
      request.body = parse(bodyText, '&', '=', { maxKeys: MAX_FIELD_COUNT });
      if (error) return next(error.status === 413 ? tooLargeError : error);
      if (bodyText && !FORM_CONTENT_TYPE.test(request.headers['content-type'] ?? '')) {
        return next(
          new HttpError(
            415,
            'That is not a form',
            'This site takes only forms, as a browser sends them. Nothing was changed.',
          ),
        );
      }
      next(bodyText.split('&', MAX_FIELD_COUNT + 1).length > MAX_FIELD_COUNT ? tooLargeError : undefined);
    });
}

/** Creates the schema of a field that holds an integer from `minValue` to `maxValue`, inclusive. */
export const createIntegerField = (minValue: number, maxValue: number) => {
  const error = `must be a whole number from ${minValue} to ${maxValue}`;
  return z
    .string()
    .trim()
    .regex(/^\d+$/, error)
    .transform(Number)
    .pipe(z.number({ error }).min(minValue, error).max(maxValue, error));
};

/** Creates the schema of a text field of at most `maxLength` characters. */
export const createTextField = (maxLength: number) =>
  z.string().max(maxLength, `is too long: the limit is ${maxLength} characters`);

/** Creates the schema of a field whose value is one of `allowedValues`. */
export const createEnumField = <const Value extends string>(allowedValues: readonly Value[]) =>
  z.enum(allowedValues, `is unknown: it must be one of ${allowedValues.join(', ')}`);

/** The compiled form of each schema, which validates several times as fast. A schema is compiled on first use. */
const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/**
 * Validates `fields`, from a form or a query string, against `schema`, and returns the parsed values without unknown
 * fields. Throws a 400 error that names the first invalid field.
 */
export function parseFields<Schema extends z.ZodType>(
  schema: Schema,
  fields: Record<string, unknown> = {},
): z.output<Schema> {
  const compiledSchema = compiledSchemas.getOrInsertComputed(schema, () => z.compile(schema)) as Schema;
  const parsed = compiledSchema.safeParse(fields);
  if (parsed.success) return parsed.data;

  const [{ path, message }] = parsed.error.issues;
  const fieldName = String(path[0]);
  let reason = message;
  if (fields[fieldName] === undefined) reason = 'is missing';
  if (Array.isArray(fields[fieldName])) reason = 'was sent more than once';
  throw createBadRequestError(`The field “${fieldName}” ${reason}. Nothing was changed.`);
}
