/** `Value` with every key required. An optional key may be `undefined`, but omitting it is a compile error. */
export type AllKeys<Value> = Value extends unknown ? { [Key in keyof Required<Value>]: Value[Key] } : never;

/**
 * Converts between a domain type and its stored format. A codec copies field by field and shares only arrays and
 * maps of primitives, so renaming a domain field cannot change a stored key. `AllKeys` checks only the top level:
 * give each nested object its own codec, or a `satisfies AllKeys<…>`.
 */
export interface Codec<Domain, Format> {
  encode(value: Domain): AllKeys<Format>;
  decode(stored: Format): AllKeys<Domain>;
}

/** Returns the JSON text that stores `value`. */
export const serializeJson = <Domain, Format>(codec: Codec<Domain, Format>, value: Domain): string =>
  JSON.stringify(codec.encode(value));

/** Parses and decodes the text of a JSON column, without validating it. */
export const parseJson = <Domain, Format>(codec: Codec<Domain, Format>, json: string): Domain =>
  codec.decode(JSON.parse(json)) as Domain;
