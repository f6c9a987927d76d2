// Presentation mode: the whole screen, with large type. The figure's lines thicken with its type.

export function initPresentationMode(button: HTMLElement): void {
  const page = document.documentElement;

  function setPresenting(isPresenting: boolean): void {
    page.classList.toggle("presenting", isPresenting);
    button.textContent = isPresenting ? "Exit" : "Present";
    // Where full screen is refused, as on an iPhone, the large type still helps.
    if (isPresenting) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  button.onclick = () => setPresenting(!page.classList.contains("presenting"));
  document.onfullscreenchange = () => document.fullscreenElement || setPresenting(false);
  addEventListener("keydown", ({ key }) => key === "Escape" && setPresenting(false));
}
