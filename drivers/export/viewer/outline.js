// The tree as an outline that folds. Only the rows in view exist as elements.

class Outline {
  static rowHeight = matchMedia("(pointer: coarse)").matches ? 36 : 26;
  static indent = 20;
  /** Browsers cap an element's height, so a longer outline scrolls in proportion. */
  static tallest = 10_000_000;

  constructor(model, view) {
    this.model = model;
    this.view = view;
    this.pane = byId("tree");
    this.folded = new Uint8Array(model.size);
    this.rows = new Int32Array(model.size);
    this.rowOf = new Int32Array(model.size);
    this.#list();
    this.pane.addEventListener("scroll", () => this.draw());
    this.pane.addEventListener("click", ({ target }) => {
      const row = target.closest(".row");
      if (!row) return;
      const node = Number(row.dataset.node);
      if (target.matches(".fold")) this.toggle(node);
      view.select(node);
    });
  }

  toggle(node) {
    this.folded[node] ^= 1;
    this.#list();
  }

  foldAll(folded) {
    this.folded.fill(folded ? 1 : 0);
    this.#list();
  }

  /** The node so many rows away, as far as there are rows. */
  neighbour(node, rows) {
    return this.rows[Math.max(0, Math.min(this.count - 1, this.rowOf[node] + rows))];
  }

  /** Unfolds what hides the node, and scrolls to it. */
  reveal(node) {
    if (this.rowOf[node] < 0) {
      for (let at = node; (at = this.model.parent(at)) >= 0; ) this.folded[at] = 0;
      this.#list();
    }
    const top = this.rowOf[node] * Outline.rowHeight;
    const margin = 2 * Outline.rowHeight;
    const least = top + Outline.rowHeight + margin - this.pane.clientHeight;
    const scale = this.#scale();
    this.pane.scrollTop = Math.min(top - margin, Math.max(least, this.pane.scrollTop * scale)) / scale;
  }

  draw() {
    const offset = this.pane.scrollTop * this.#scale();
    const first = Math.floor(offset / Outline.rowHeight);
    const end = Math.ceil((offset + this.pane.clientHeight) / Outline.rowHeight);
    const nodes = [...this.rows.subarray(first, Math.min(this.count, end))];
    // Deep in a tree, the levels that do not fit are left off, and rows say their depth.
    const levels = Math.max(4, Math.floor((this.pane.clientWidth - 320) / Outline.indent));
    const hidden = Math.max(0, ...nodes.map((node) => this.model.depth[node] - levels));
    byId("rows").replaceChildren(...nodes.map((node, i) => {
      const row = this.#row(node, Math.max(0, this.model.depth[node] - hidden));
      if (hidden > 0) row.prepend(element("span", "note depth", `⋯${this.model.depth[node]}`));
      row.style.top = `${(first + i) * Outline.rowHeight - offset + this.pane.scrollTop}px`;
      return row;
    }));
    this.pane.setAttribute("aria-activedescendant", `row-${this.view.selected}`);
  }

  #scale() {
    const spare = this.count * Outline.rowHeight - this.pane.clientHeight;
    return Math.max(1, spare / (Outline.tallest - this.pane.clientHeight));
  }

  #list() {
    const { preorder, weight, size } = this.model;
    this.rowOf.fill(-1);
    this.count = 0;
    for (let place = 0; place < size; ) {
      const node = preorder[place];
      this.rowOf[node] = this.count;
      this.rows[this.count++] = node;
      place += this.folded[node] ? weight[node] : 1;
    }
    byId("rows").style.height = `${Math.min(Outline.tallest, this.count * Outline.rowHeight)}px`;
  }

  #row(node, level) {
    const { model } = this;
    const below = model.weight[node] - 1;
    const row = element("div", "row");
    row.id = `row-${node}`;
    row.dataset.node = node;
    row.style.height = `${Outline.rowHeight}px`;
    row.setAttribute("role", "treeitem");
    row.setAttribute("aria-level", model.depth[node] + 1);
    row.setAttribute("aria-selected", node === this.view.selected);
    if (below > 0) row.setAttribute("aria-expanded", !this.folded[node]);
    for (const name of ["solution", "loop", "ghost"]) {
      row.classList.toggle(name, model.has(node, Flag[name]));
    }
    row.classList.toggle("future", this.view.isFuture(node));

    const guides = element("span", "guides");
    guides.style.width = `${level * Outline.indent}px`;
    const edge = model.arrival[node];
    const root = model.has(node, Flag.start) ? "start" : "unreachable";
    row.append(guides, element("span", "fold", below === 0 ? "" : this.folded[node] ? "▶" : "▼"),
               element("span", "move", edge ? model.move(edge) : root), ...this.#badges(node));
    if (below > 0) row.append(element("span", "note", `${numeral(below)} below`));
    return row;
  }

  *#badges(node) {
    const { model } = this;
    const pruner = model.pruner(node);
    if (pruner) yield badge(`✕ ${pruner.name}`, pruner.ink, pruner.tint);
    const verdict = model.verdict(node);
    if (verdict) yield badge(verdict, "white", verdictColours[verdict]);
    if (model.has(node, Flag.goal) && !verdict) yield badge("★ goal", "white", "#15803d");
    else if (model.has(node, Flag.loop)) yield badge("loop", "#a21caf", "#fae8ff");
    else if (model.has(node, Flag.solution)) yield badge("✓", "#15803d", "#dcfce7");
    if (model.has(node, Flag.ghost)) yield element("span", "note", "saved");
    if (model.has(node, Flag.unfinished)) yield element("span", "note", "… truncated");
  }
}

