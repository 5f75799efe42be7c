// https://nodejs.org/api/http.html#class-httpserverresponse

import { changeList } from '../../code/lists.ts';
import { setMember } from '../../code/members.ts';
import type { Run } from '../../code/run.ts';
import { Text } from '../../code/text.ts';
import { type Callable, Dict, isMissing, joined, List, Unknown, type Value } from '../../code/values.ts';
import { requireSuccess } from '../../generators/endpoints.ts';

/** The `res` to which a handler of the pages router writes its answer. */
export class NodeResponse {
  readonly res = Dict.partly('res', { statusCode: 200, headersSent: false, writableEnded: false });
  private readonly run: Run;
  private readonly parts = new List([]);
  /** It has the status from the moment when the first part is written, after which no other can be sent. */
  private readonly head = new Dict();

  constructor(run: Run) {
    this.run = run;
    this.add({
      write: (text) => this.write(text),
      end: (text) => this.end(text),
      writeHead: (status) => this.set('statusCode', status),
      setHeader: () => undefined,
      appendHeader: () => undefined,
      removeHeader: () => undefined,
    });
  }

  /** Adds the methods that Next.js gives to API routes only. */
  withHelpers(): this {
    this.add({
      status: (status) => this.set('statusCode', status),
      send: (text) => this.end(text),
      json: () => this.end(new Unknown('res.json()', this.run.place)),
    });
    return this;
  }

  /** Undefined if the handler has written nothing. Throws if crawlers would not read the answer. */
  body(): Value {
    const status = this.head.get('status') ?? this.res.get('statusCode');
    requireSuccess(status, this.run);
    if (status instanceof Unknown) return status;
    return this.parts.items.length > 0 ? joined(this.parts, Text.of('')) : undefined;
  }

  /** Each method returns `res`, so that calls can be chained. */
  private add(methods: Readonly<Record<string, Callable>>): void {
    for (const [name, method] of Object.entries(methods)) {
      const chained: Callable = (...values) => {
        method(...values);
        return this.res;
      };
      this.res.set(name, Object.assign(chained, { uses: [this.parts, this.res] }));
    }
  }

  private set(name: string, value: Value, owner: Dict = this.res): undefined {
    setMember(owner, Text.of(name), value, this.run);
  }

  private write(chunk: Value): undefined {
    const { res, parts, run } = this;
    if (res.get('writableEnded') === true) return;
    if (!this.head.properties.has('status')) this.set('status', res.get('statusCode'), this.head);
    this.set('headersSent', true);
    const isText = chunk instanceof Text || chunk instanceof Unknown || isMissing(chunk);
    changeList(parts, [], run, () => parts.items.push(isText ? chunk : new Unknown('response', run.place)));
  }

  private end(chunk: Value): undefined {
    this.write(chunk);
    this.set('writableEnded', true);
  }
}
