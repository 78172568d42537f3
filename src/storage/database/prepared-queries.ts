/**
 * Precompiled queries, for those that run on nearly every request, where building the SQL would cost more than
 * running it. Each is built once for each engine with placeholders in place of its values, so a `QueryBuilder` must
 * only pass its values on to Kysely and never inspect them.
 */

import type { CompiledQuery, QueryResult } from 'kysely';
import type { Database, Queries, QueryBuilder, QueryValue, RowFinder } from './database.ts';

/** A placeholder is this character followed by the index of the value that it stands for. */
const PLACEHOLDER_PREFIX = '\0';

/** Returns a function that runs the query of `build`, for a statement or a query of several rows. */
export function prepareQuery<Values extends QueryValue[], Row>(
  build: QueryBuilder<Values, Row>,
): (queries: Queries, ...values: Values) => Promise<QueryResult<Row>> {
  const compile = createQueryCompiler(build);
  return (queries, ...values) => queries.executeQuery(compile(queries, values));
}

/** Returns a function that reads the first row of the query of `build`, by the engine's fastest method. */
export function prepareLookup<Values extends QueryValue[], Row>(
  build: QueryBuilder<Values, Row>,
): (database: Database, ...values: Values) => Promise<Row | undefined> {
  const rowLookup = { build, compile: createQueryCompiler(build) };
  return (database, ...values) => database.findRow(rowLookup, values);
}

/** Returns a `RowFinder` that runs each lookup through Kysely. A transaction must use this one. */
export const createKyselyRowFinder =
  (queries: Queries): RowFinder =>
  async ({ compile }, values) =>
    (await queries.executeQuery(compile(queries, values))).rows[0];

/** Returns a function that compiles the query of `build` on its first call, and then only substitutes the values. */
function createQueryCompiler<Values extends QueryValue[], Row>(build: QueryBuilder<Values, Row>) {
  const templatesByEngine = new WeakMap<object, { query: CompiledQuery<Row>; valueIndexes: number[] }>();

  return (queries: Queries, values: Values): CompiledQuery<Row> => {
    const { query, valueIndexes } = templatesByEngine.getOrInsertComputed(
      queries.getExecutor().adapter,
      () => {
        const placeholders = values.map((_, index) => PLACEHOLDER_PREFIX + index) as Values;
        const query = build(queries, ...placeholders).compile();
        // An index of -1 marks a parameter that is a constant of the query.
        const valueIndexes = query.parameters.map((parameter) =>
          String(parameter)[0] === PLACEHOLDER_PREFIX ? Number(String(parameter).slice(1)) : -1,
        );
        return { query, valueIndexes };
      },
    );
    const parameters = valueIndexes.map((valueIndex, index) =>
      valueIndex < 0 ? query.parameters[index] : values[valueIndex],
    );
    return { ...query, parameters };
  };
}
