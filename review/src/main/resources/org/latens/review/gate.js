// Keeps keys and clicks from a row that the reader cannot have seen.

class Gate {
  /** Nobody reads a row and answers in less. */
  static glanceMilliseconds = 300;

  constructor() {
    Object.assign(this, { loading: 0, opens: 0, row: null, clicked: null });
  }

  /** Shuts it for as long as `work` takes. */
  async during(work) {
    this.loading++;
    this.mark();
    try {
      await work;
    } finally {
      this.loading--;
      this.mark();
    }
  }

  /** Takes a name for what is now on screen. */
  show(row) {
    if (row === this.row) return;
    this.row = row;
    this.shutForAGlance();
  }

  /**
   * Whether an event can be meant for what is on screen. One that is not keeps the gate shut, so
   * that the end of "2, Enter" typed ahead cannot save a row without its beginning.
   */
  admits(event) {
    const isClick = event.type === "click";
    const isLateHalf = isClick && event.detail > 1 && this.clicked !== this.row;
    if (this.loading > 0 || event.timeStamp < this.opens || event.repeat || isLateHalf) {
      if (!event.repeat) this.shutForAGlance();
      return false;
    }
    if (isClick) this.clicked = this.row;
    return true;
  }

  shutForAGlance() {
    this.opens = performance.now() + Gate.glanceMilliseconds;
    this.mark();
  }

  mark() {
    const wait = this.opens - performance.now();
    page.ariaBusy = this.loading > 0 || wait > 0;
    clearTimeout(this.timer);
    if (wait > 0) this.timer = setTimeout(() => this.mark(), wait);
  }
}
