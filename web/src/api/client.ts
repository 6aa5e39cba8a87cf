// Requests to the HTTP API (docs/http.md). Addresses are relative, so each carries the token.

export type Word = string | number | boolean | readonly string[] | undefined | null;
export type Words = Readonly<Record<string, Word>>;

export interface Request {
  path: string;
  words?: Words;
  method?: "GET" | "POST" | "DELETE";
  body?: string | Blob;
}

/** An answer in the binary form. */
export interface Packed<T> {
  about: T;
  buffer: ArrayBuffer;
  offset: number;
}

export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof Failure) return thrown;
  if (thrown instanceof DOMException && thrown.name === "AbortError")
    return new Failure("cancelled", "It was cancelled.");
  return new Failure(
    "unreachable",
    "Drawscope does not answer. If it has been stopped, start it again and open its new address.",
  );
}

export function addressOf({ path, words = {} }: Request): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(words)) {
    if (value === undefined || value === null || value === false) continue;
    for (const each of typeof value === "object" ? value : [value])
      search.append(name, each === true ? "" : String(each));
  }
  return `api/${path}?${search.toString()}`;
}

async function respond(request: Request, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(addressOf(request), {
    method: request.method ?? (request.body === undefined ? "GET" : "POST"),
    body: request.body,
    headers: { "Drawscope-Quiet": "1" },
    signal,
  });
  if (!response.ok || response.headers.has("Drawscope-Error")) {
    if (!response.headers.has("Drawscope-Error"))
      throw new Failure("limit", `The request was refused: ${response.statusText}.`);
    const { error } = (await response.json()) as { error: { code: string; message: string } };
    throw new Failure(error.code, error.message);
  }
  return response;
}

/** Gives the JSON, or a `Packed` if the answer is binary. */
export async function send<T>(request: Request, signal?: AbortSignal): Promise<T> {
  const response = await respond(request, signal);
  if (response.headers.get("Content-Type") === "application/json")
    return (await response.json()) as T;
  const buffer = await response.arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  const about: unknown = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  return { about, buffer, offset: 4 + length } as T;
}

/** Has the browser save the answer. */
export async function save(request: Request, name: string): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await respond(request)).blob());
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
