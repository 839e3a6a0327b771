// What senders, receivers and schedulers promise each other. Anyone may implement them.

/** What a sender completes with, in order. */
export type Values = readonly unknown[];

/** What a receiver tells the work that will complete it. An adaptor passes it on. */
export interface Env {
  /** A request to stop. Work may answer it with `setStopped`, or finish all the same. */
  readonly signal?: AbortSignal | undefined;
  /** Where the work is started. */
  readonly scheduler?: Scheduler | undefined;
  readonly [key: string | symbol]: unknown;
}

/**
 * What a sender reports its outcome to. Exactly one of its three functions is called, once, and not before `start`.
 * They must not throw.
 */
export interface Receiver<V extends Values = Values, E = unknown> {
  readonly setValue: (...values: V) => void;
  readonly setError: (error: E) => void;
  readonly setStopped: () => void;
  readonly env?: Env | undefined;
}

/** A sender connected to a receiver. */
export interface Operation {
  /** Call it once. The receiver may be completed before it returns. */
  start(): void;
}

/** The least that a sender must offer. It completes with the values `V`, with an error `E`, or as stopped. */
export interface Connectable<V extends Values = Values, E = unknown> {
  /** Starts nothing. Each call gives an operation of its own. */
  readonly connect: (receiver: Receiver<V, E>) => Operation;
}

/** A step that `pipe` takes: a function from one sender to another. */
export type Adaptor<From, To> = (source: From) => To;

/** A description of work, which is lazy and may be run any number of times. */
export interface Sender<V extends Values = Values, E = unknown> extends Connectable<V, E> {
  /** Applies the adaptors in order. For more than nine, call it again. */
  pipe<A>(a: Adaptor<Sender<V, E>, A>): A;
  pipe<A, B>(a: Adaptor<Sender<V, E>, A>, b: Adaptor<A, B>): B;
  pipe<A, B, C>(a: Adaptor<Sender<V, E>, A>, b: Adaptor<A, B>, c: Adaptor<B, C>): C;
  pipe<A, B, C, D>(a: Adaptor<Sender<V, E>, A>, b: Adaptor<A, B>, c: Adaptor<B, C>, d: Adaptor<C, D>): D;
  pipe<A, B, C, D, F>(
    a: Adaptor<Sender<V, E>, A>,
    b: Adaptor<A, B>,
    c: Adaptor<B, C>,
    d: Adaptor<C, D>,
    f: Adaptor<D, F>,
  ): F;
  pipe<A, B, C, D, F, G>(
    a: Adaptor<Sender<V, E>, A>,
    b: Adaptor<A, B>,
    c: Adaptor<B, C>,
    d: Adaptor<C, D>,
    f: Adaptor<D, F>,
    g: Adaptor<F, G>,
  ): G;
  pipe<A, B, C, D, F, G, H>(
    a: Adaptor<Sender<V, E>, A>,
    b: Adaptor<A, B>,
    c: Adaptor<B, C>,
    d: Adaptor<C, D>,
    f: Adaptor<D, F>,
    g: Adaptor<F, G>,
    h: Adaptor<G, H>,
  ): H;
  pipe<A, B, C, D, F, G, H, I>(
    a: Adaptor<Sender<V, E>, A>,
    b: Adaptor<A, B>,
    c: Adaptor<B, C>,
    d: Adaptor<C, D>,
    f: Adaptor<D, F>,
    g: Adaptor<F, G>,
    h: Adaptor<G, H>,
    i: Adaptor<H, I>,
  ): I;
  pipe<A, B, C, D, F, G, H, I, J>(
    a: Adaptor<Sender<V, E>, A>,
    b: Adaptor<A, B>,
    c: Adaptor<B, C>,
    d: Adaptor<C, D>,
    f: Adaptor<D, F>,
    g: Adaptor<F, G>,
    h: Adaptor<G, H>,
    i: Adaptor<H, I>,
    j: Adaptor<I, J>,
  ): J;
}

/** A place where work runs. */
export interface Scheduler {
  /** A sender that completes there. */
  schedule(): Connectable<readonly [], unknown>;
}

/** A sender's values. */
export type ValuesOf<S> = S extends Connectable<infer V, unknown> ? V : never;

/** A sender's errors. What a host function throws is typed as `Error`, and arrives as it was thrown. */
export type ErrorOf<S> = S extends Connectable<Values, infer E> ? E : never;
