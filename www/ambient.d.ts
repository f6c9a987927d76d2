/** The bundled text of engine/worker.ts, which the build puts in. */
declare const WORKER_SOURCE: string;

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}
