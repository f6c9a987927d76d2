// Watches the host page for everything that makes a figure render again.

/** How far outside the viewport a figure starts to compute. */
const VIEWPORT_MARGIN = "600px";

export interface HostListener {
  onResize(): void;
  onProximityChange(isNearViewport: boolean): void;
  onPrint(isPrinting: boolean): void;
}

/** Observes `element` in the window that now contains it, until `signal` aborts. */
export function observeHost(element: HTMLElement, listener: HostListener, signal: AbortSignal): void {
  const view = element.ownerDocument.defaultView ?? window;
  view.addEventListener("resize", listener.onResize, { signal });
  view.addEventListener("beforeprint", () => listener.onPrint(true), { signal });
  view.addEventListener("afterprint", () => listener.onPrint(false), { signal });

  const observers = [
    new view.ResizeObserver(listener.onResize),
    new view.IntersectionObserver((entries) => listener.onProximityChange(entries[entries.length - 1].isIntersecting), {
      rootMargin: VIEWPORT_MARGIN,
    }),
  ];
  for (const observer of observers) {
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  // Moving to a screen with another pixel density fires no resize event.
  const observePixelDensity = () => {
    const onChange = () => {
      listener.onResize();
      observePixelDensity();
    };
    const query = view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`);
    query.addEventListener("change", onChange, { signal, once: true });
  };
  observePixelDensity();
}
