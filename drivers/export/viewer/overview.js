// The whole tree as an icicle chart: a node is as wide as its subtree, under its parent.

class Overview {
  static colours = { solution: "#4cb572", loop: "#d08cd8", saved: "#9ca3af40", other: "#9aa6b8" };

  constructor(model, view) {
    this.model = model;
    this.view = view;
    this.canvas = byId("overview");
    this.chart = document.createElement("canvas");
    this.levels = model.depth.reduce((a, b) => Math.max(a, b), 0) + 1;
    // Only leaves take up width: this counts those ahead of each place in preorder.
    this.leavesBefore = new Int32Array(model.size + 1);
    model.preorder.forEach((node, place) => {
      this.leavesBefore[place + 1] = this.leavesBefore[place] + (model.weight[node] === 1);
    });
    this.canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const { clientWidth, clientHeight } = this.canvas;
      view.select(this.#nodeAt(offsetX / clientWidth, offsetY / clientHeight));
    });
    this.#drawLegend();
    this.resize();
  }

  /** Paints the chart once, so that a step only has to copy it. */
  resize() {
    for (const canvas of [this.canvas, this.chart]) {
      canvas.width = Math.max(1, this.canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.max(1, this.canvas.clientHeight * devicePixelRatio);
    }
    const { model } = this;
    const pen = this.chart.getContext("2d");
    for (const solution of [false, true]) {
      for (let node = 0; node < model.size; ++node) {
        if (model.has(node, Flag.solution) !== solution) continue;
        const [x, y, width, height] = this.#box(node);
        const slim = (length) => (length > 4 ? length - 1 : solution ? Math.max(length, 2) : length);
        pen.fillStyle = this.#kind(node)[1];
        pen.fillRect(x, y, slim(width), slim(height));
      }
    }
  }

  draw() {
    const pen = this.canvas.getContext("2d");
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.drawImage(this.chart, 0, 0);
    const [x, y, width, height] = this.#box(this.view.selected);
    pen.strokeStyle = getComputedStyle(this.canvas).color;
    pen.lineWidth = 2 * devicePixelRatio;
    pen.strokeRect(x, y, Math.max(width, 3), Math.max(height, 3));
  }

  /** The node's entry in the legend, as [name, colour]. */
  #kind(node) {
    const { model } = this;
    const pruner = model.pruner(node);
    if (pruner) return [`cut by ${pruner.name}`, pruner.ink];
    const verdict = model.verdict(node);
    if (verdict) return [verdict, verdictColours[verdict]];
    const flag = ["loop", "solution", "ghost"].find((name) => model.has(node, Flag[name]));
    const name = flag === "ghost" ? "saved" : flag ?? "other";
    return [name, Overview.colours[name]];
  }

  #drawLegend() {
    const kinds = new Map(Array.from(this.model.preorder, (node) => this.#kind(node)));
    for (const [name, colour] of kinds) {
      const entry = element("span", "", name);
      entry.style.setProperty("--colour", colour);
      byId("legend").append(entry);
    }
  }

  #box(node) {
    const { place, weight, depth, size } = this.model;
    const unit = this.chart.width / this.leavesBefore[size];
    const left = this.leavesBefore[place[node]];
    const right = this.leavesBefore[place[node] + weight[node]];
    const height = this.chart.height / this.levels;
    return [left * unit, depth[node] * height, (right - left) * unit, height];
  }

  #nodeAt(across, down) {
    const { model, leavesBefore } = this;
    const leaves = leavesBefore[model.size];
    const leaf = Math.max(0, Math.min(leaves - 1, Math.floor(across * leaves)));
    let node = model.preorder[leavesBefore.indexOf(leaf + 1) - 1];
    while (model.depth[node] > Math.max(0, down * this.levels)) node = model.parent(node);
    return node;
  }
}

