// Between a JSON Schema's values and a form's, which stay as they were typed until they are sent.

/** A field without its alternative of null. @param {Schema} schema @returns {Schema} */
export function plain(schema) {
  const { anyOf, ...rest } = schema;
  return { ...anyOf?.find((each) => each.type !== "null"), ...rest };
}

/** @param {Schema} schema */
export const namesIn = (schema) => Object.keys(schema.properties ?? {});

/** The fields that are required or marked as foremost or, with none, the first few. @param {Schema} schema */
export function essentials(schema) {
  const marked = namesIn(schema).filter((name) => plain(valuesOf(schema, name))["x-foremost"]);
  const first = [...new Set([...(schema.required ?? []), ...marked])];
  return first.length ? first : namesIn(schema).slice(0, 3);
}

/** It takes any names. A form holds it as a list of pairs, since a name may be half typed. @param {Schema} schema */
export const isMap = (schema) => schema.type === "object" && !schema.properties;

/** @param {Schema} schema @param {string} [name] @returns {Schema} */
export const valuesOf = (schema, name = "") =>
  schema.properties?.[name] ?? (schema.additionalProperties instanceof Object ? schema.additionalProperties : {});

/** @param {Schema} schema @param {Record<string, Schema>} more What to add to some of its fields. @returns {Schema} */
export function extended(schema, more) {
  const changed = Object.entries(more).map(([name, each]) => [name, { ...plain(valuesOf(schema, name)), ...each }]);
  return { ...schema, properties: { ...schema.properties, ...Object.fromEntries(changed) } };
}

/** Whether anything was typed or chosen. @param {Value} value @returns {boolean} */
export const isGiven = (value) =>
  value instanceof Object ? Object.values(value).some(isGiven) : value === 0 || Boolean(value);

/** What cannot be read is sent as typed, for the service to say why. @param {Value} typed @param {Schema} given @returns {Value} */
export function settled(typed, given) {
  const schema = plain(given);
  if (Array.isArray(typed) && isMap(schema))
    return settled(Object.fromEntries(typed.map(([name, each]) => [name.trim(), each])), schema);
  if (Array.isArray(typed)) return typed.map((each) => settled(each, schema.items ?? {}));
  if (typed && typeof typed === "object") {
    const entries = Object.entries(typed).map(([name, each]) => [name, settled(each, valuesOf(schema, name))]);
    return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
  }
  if (typeof typed !== "string") return typed ?? undefined;
  const text = typed.trim();
  if (!text) return undefined;
  if (schema.type === "array")
    return settled(
      text.split(",").filter((each) => each.trim()),
      schema,
    );
  const number = text.replace("−", "-");
  return /^(integer|number)$/.test(schema.type ?? "") && /^[-+]?\d+(\.\d+)?$/.test(number) ? Number(number) : text;
}

/** What differs, with null for what was taken out. @param {Fields} was @param {Fields} now */
export function changes(was, now) {
  const differing = Object.keys({ ...was, ...now }).filter((name) => !same(was[name], now[name]));
  return Object.fromEntries(differing.map((name) => [name, now[name] ?? null]));
}

/** @param {Fields} typed Changes, as a form holds them. @param {Schema} schema */
export const settledChanges = (typed, schema) =>
  Object.fromEntries(
    Object.entries(typed).map(([name, each]) => [name, settled(each, valuesOf(schema, name)) ?? null]),
  );

/** @param {Value} one @param {Value} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
