// Types for the scripts' checks. Nothing here reaches a browser.

/** The element that a selector finds, going by the tag that it starts with. */
type ElementOf<S> = S extends `${infer Tag}${"[" | "." | "#" | ":"}${string}` ? TagElement<Tag> : TagElement<S>;
type TagElement<Tag> = [Extract<Tag, keyof HTMLElementTagNameMap>] extends [never]
  ? HTMLElement
  : HTMLElementTagNameMap[Extract<Tag, keyof HTMLElementTagNameMap>];
type Handler<T extends keyof DocumentEventMap, S> = (element: ElementOf<S>, event: DocumentEventMap[T]) => unknown;

interface Upload<Content> {
  field: string;
  name: string;
  content: Content;
  isPicture?: boolean;
}

interface AppRequest {
  url: string;
  fields?: string[][];
  file?: Upload<Blob>;
  onProgress?: (doing: string, share: number) => void;
  /** How many milliseconds of silence mean that the connection is lost. */
  patience?: number;
}

/** A form in the queue. */
interface Change extends Omit<AppRequest, "file"> {
  file?: Upload<Promise<Blob>>;
  /** Its answer opens as a new page, which Back returns from. */
  leave?: boolean;
  /** Nothing is drawn after it. */
  stay?: boolean;
  /** It is one tap of a run, and whether more follow. */
  isStep?: boolean;
  hasNext?: boolean;
  /** What to show in the grid's map until it is answered. */
  face?: { place: number; label: string; isRed: boolean; page: string };
  /** The key of a draft to forget once it is saved. */
  draft?: string;
  onDone?: (isSaved: boolean) => void;
  /** Under which it is kept until it is answered, and the work of keeping its photo. */
  key?: string;
  keeping?: Promise<void>;
  /** An earlier page left it. */
  restored?: boolean;
}

/** What the phone edition's shell gives the page in its frame. */
interface Shell {
  ask(
    request: object,
    onProgress?: AppRequest["onProgress"],
  ): Promise<{ status: number; headers: HeadersInit; body: Blob }>;
  routeOf(url: URL): string;
  isInstalled: boolean;
  readerArrives: Promise<void>;
  pageUrl(): string;
  /** Whether Python has started, so that a request need not wait for it. */
  isStarted?: boolean;
  installPrompt?: Event & { prompt?(): void };
}

interface Element {
  shell?: Shell;
}

interface DocumentEventMap {
  saved: CustomEvent<string>;
}

declare var canRun: boolean;

// The service worker's globals.
declare const RELEASE: { files: Record<string, { hash: string; type: string; part: string; pieces: object[] }> };
declare const registration: ServiceWorkerRegistration;
declare const clients: Clients;
declare function skipWaiting(): Promise<void>;
