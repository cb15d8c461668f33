/** An object that is named by its class and key, since it may lie in another save. */
export class Outside {
  constructor(
    readonly className: string,
    readonly key: number | bigint | string,
  ) {
    Object.freeze(this);
  }

  toString(): string {
    return `${this.className} ${this.key}`;
  }
}

/**
 * A value in an `any` whose JavaScript type does not tell its type in the save. `type` is `char`,
 * `int8`, `int16`, `float32`, `float64`, or the name of an enum or struct.
 */
export class Boxed<T = unknown> {
  constructor(
    readonly type: string,
    readonly value: T,
  ) {
    Object.freeze(this);
  }
}

/**
 * A NaN other than the usual one. JavaScript does not keep the bits of a NaN, so this object stands
 * in for it. In arithmetic it is NaN.
 */
export class ExactNaN extends Number {
  constructor(
    readonly width: 32 | 64,
    readonly bits: bigint,
  ) {
    super(Number.NaN);
    Object.freeze(this);
  }
}

/** The bits of the NaN that is a plain `number`, by the width of the float. */
export const USUAL_NAN = { 32: 0x7fc0_0000n, 64: 0x7ff8_0000_0000_0000n } as const;

/** Whether a plain number in an `any` is an `int32`. Any other is a `float64`. */
export function isInt32(value: number): boolean {
  return Object.is(value | 0, value);
}

/** Sets a property whatever its name, which an assignment does not do for `__proto__`. */
export function setMember(struct: Record<string, unknown>, name: string, value: unknown): void {
  if (name === "__proto__")
    Object.defineProperty(struct, name, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  else struct[name] = value;
}
