type Snake<Name extends string> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${Snake<Rest>}`
  : Name;

type SnakeKeys<Value> = { [Key in keyof Value as Snake<Key & string>]: Value[Key] };

/** The runtime's names are camelCase, and those on the wire are snake_case. Nested values are left alone. */
export function snakeKeys<Value extends object>(value: Value): SnakeKeys<Value> {
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      field,
    ]),
  ) as SnakeKeys<Value>;
}
