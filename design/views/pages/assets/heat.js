"use strict";

// Figures as shades: purple for more, green for less. scene/heat.py has the same scale for figures.
class HeatScale {
  // A few large sizes must not leave all others pale, so the scale is bent until the median has a clear shade.
  constructor(sizes, isLinear = false) {
    const ranked = sizes.map(Math.abs).filter((size) => size > 1e-9).sort((a, b) => a - b);
    this.top = ranked.at(-1) ?? 0;
    const median = ranked[(ranked.length - 1) >> 1] / this.top;
    this.canBend = median < 0.3;
    this.power = this.canBend && !isLinear ? Math.log(0.4) / Math.log(median) : 1;
  }

  static color(strength, isLess) {
    const channels = (isLess ? [0, 109, 80] : [84, 39, 143]).map((each) => Math.round(253 + (each - 253) * 0.62 * strength));
    return `#${channels.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
  }

  shade(size) {
    const strength = Math.abs(size) > 1e-9 ? Math.min(1, Math.abs(size) / (this.top || 1e-9)) ** this.power : 0;
    return { fill: HeatScale.color(strength, size < 0), strength };
  }

  // The size that has half of the strongest shade.
  get half() {
    return this.top * 0.5 ** (1 / this.power);
  }
}

// One layer of figures from play, as colours and texts. Sites go by name, and edges by id.
class Heat {
  // The figures of the sites in `swamping` do not set the scale, as a track's start would.
  constructor({ title, sites, edges, isShare, middle, swamping }) {
    Object.assign(this, { title, isShare, middle, sites: new Map(sites) });
    this.edges = new Map(edges.map(([id, figure, prefix, isWritten]) => [id, { figure, prefix, isWritten }]));
    const sizeOf = ([, figure]) => figure - (middle ?? 0);
    const sizes = [sites.filter(([name]) => !swamping.includes(name)).map(sizeOf), edges.map(sizeOf)];
    [this.siteScale, this.edgeScale] = sizes.map((own) => new HeatScale(isShare ? sizes.flat() : own, middle !== null));
  }

  site(name) {
    return this.look(this.sites.get(name), this.siteScale);
  }

  edge(id) {
    if (!this.edges.has(id)) return null;
    const { figure, prefix, isWritten } = this.edges.get(id);
    const look = this.look(figure, this.edgeScale);
    return { ...look, text: prefix + look.text, isWritten: isWritten && look.isWritten };
  }

  look(figure, scale) {
    if (figure === undefined) return null;
    const text = this.isShare ? `${Math.round(100 * figure)}%` : number(figure, false, this.middle === 0);
    return { ...scale.shade(figure - (this.middle ?? 0)), text, isWritten: text !== "0" };
  }

  // What a board is to show of it.
  get shown() {
    const shades = (figures, lookOf) => Object.fromEntries([...figures.keys()].map((key) => {
      const look = lookOf(key);
      return [key, look.isWritten ? look : { ...look, text: "" }];
    }));
    return { shades: shades(this.sites, (name) => this.site(name)), edgeShades: shades(this.edges, (id) => this.edge(id)) };
  }

  get key() {
    const edges = this.edges.size && this.title.startsWith("Visits") ? " An edge has its uses." : "";
    const bent = this.siteScale.power < 1 || this.edgeScale.power < 1 ? ", on a scale that stretches the small figures" : "";
    if (this.middle === null) return `${this.title}: darker is more${bent}.${edges}`;
    return `${this.title}: purple is above ${this.isShare ? `a fair ${Math.round(100 * this.middle)}%` : "the base"}, and green below.`;
  }
}
