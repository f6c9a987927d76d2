// The figure's style sheet. Unlike a <style> element, a constructed sheet passes a strict content security policy.

import styles from "../styles/index.css";

/** A constructed sheet is valid only in the document whose window constructed it. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

export function adoptStyles(root: ShadowRoot): void {
  const { ownerDocument } = root;
  if (!ownerDocument.defaultView) return;
  let sheet = sheets.get(ownerDocument);
  if (!sheet) {
    sheet = new ownerDocument.defaultView.CSSStyleSheet();
    sheet.replaceSync(styles);
    sheets.set(ownerDocument, sheet);
  }
  root.adoptedStyleSheets = [sheet];
}
