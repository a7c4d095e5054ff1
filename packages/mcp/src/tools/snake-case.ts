type Snake<Name extends string> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${Snake<Rest>}`
  : Name;

type SnakeKeys<Value> = { [Key in keyof Value as Snake<Key & string>]: Value[Key] };

const toSnake = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The runtime's names are camelCase, and those on the wire are snake_case. Nested values are left alone. */
export function snakeKeys<Value extends object>(value: Value): SnakeKeys<Value> {
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [toSnake(key), field]),
  ) as SnakeKeys<Value>;
}

/** Respells each word of a runtime's message that is one of `argumentNames` in camelCase. */
export function inArgumentNames(message: string, argumentNames: readonly string[]): string {
  return message.replace(/\b[a-z]+[A-Z]\w*/g, (word) =>
    argumentNames.includes(toSnake(word)) ? toSnake(word) : word,
  );
}
