import { InvalidGraphError, idOf, SaveObject } from "savegraph";
import type { Failure, Reply, Request } from "../protocol.js";
import { nameOf } from "./display.js";
import { Document } from "./document.js";
import { readDocument, Session } from "./session.js";

let session: Session;

/** The calls that start a session. The present one stays if they fail. */
const opening = {
  async open(file: File) {
    session = new Session(await readDocument(file));
  },

  /** Opens the file again, with the text that `savegraph describe` prints. */
  async addTypes(file: File) {
    const { fileName, bytes } = session.document;
    session = new Session(new Document(fileName, bytes, await file.text()));
  },
};

export type Calls = typeof opening & Omit<Session, "document">;

function failureOf(error: unknown): Failure {
  const { name, message } = error as Error;
  const holder =
    error instanceof InvalidGraphError && error.holder instanceof SaveObject
      ? error.holder
      : undefined;
  return { kind: name, message, holder: holder && nameOf(session.document, idOf(holder)) };
}

addEventListener("message", async ({ data: { call, method, args } }: MessageEvent<Request>) => {
  try {
    const receiver = method in opening ? opening : session;
    postMessage({
      call,
      result: await Reflect.apply(Reflect.get(receiver, method), receiver, args),
    } satisfies Reply);
  } catch (error) {
    postMessage({ call, failure: failureOf(error) } satisfies Reply);
  }
});
