"""Figures in Matplotlib. Each peer saves one, and gives the edges that it was drawn from."""
import io

import numpy as np
from matplotlib.backends import backend_pdf, backend_svg  # noqa: F401, loaded before the clock
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from single import pearson
from study import largest


def draw_forest(axes, study, edges):
    top = edges[:30]
    reach = 1.96 / np.sqrt(study.values.shape[1] - 3)
    lower, upper = (np.tanh(np.arctanh(top.estimate) + side) for side in (-reach, reach))
    axes.errorbar(top.estimate, list(top["from"] + "–" + top.to), fmt="o",
                  xerr=[top.estimate - lower, upper - top.estimate])


def draw_scatter(axes, study, names):
    x, y = (study.values[study.names.get_loc(name)] for name in names)
    axes.plot(x, y, ".", rasterized=len(x) > 2000)
    slope, intercept = np.polyfit(x, y, 1)
    axes.axline((x.mean(), intercept + slope * x.mean()), slope=slope)


def draw_heatmap(axes, matrix):
    order = leaves_list(linkage(squareform(1 - matrix, checks=False), "average"))
    axes.figure.colorbar(axes.imshow(matrix[np.ix_(order, order)], cmap="RdBu", vmin=-1, vmax=1))


def draw_network(axes, edges):
    """The 40 strongest edges, by 50 steps of Fruchterman and Reingold's layout."""
    names, ends = np.unique(edges[["from", "to"]][:40].to_numpy(str).ravel(), return_inverse=True)
    ends = ends.reshape(-1, 2)
    linked = np.zeros((len(names), len(names)))
    linked[ends[:, 0], ends[:, 1]] = linked[ends[:, 1], ends[:, 0]] = 1
    places, spacing = np.random.default_rng(1).random((len(names), 2)), len(names) ** -0.5
    for heat in np.linspace(0.1, 0, 50):
        gaps = places[:, None] - places
        lengths = np.maximum(np.linalg.norm(gaps, axis=2), 0.01)
        force = np.einsum("ijk,ij->ik", gaps, (spacing / lengths) ** 2 - linked * lengths / spacing)
        places += heat * force / np.linalg.norm(force, axis=1, keepdims=True)
    axes.add_collection(LineCollection(places[ends]))
    axes.plot(*places.T, "o")
    for name, place in zip(names, places):
        axes.annotate(name, place)


def save(draw, *arguments, path="peer.pdf", kind="pdf"):
    figure = Figure()
    draw(figure.subplots(), *arguments)
    figure.savefig(path, format=kind)


def forest(study):
    edges = pearson(study)
    save(draw_forest, study, edges)
    return edges


def scatter(study, *names):
    save(draw_scatter, study, names)
    i, j = (study.names.get_loc(name) for name in names)
    return study.table([i], [j], estimate=np.corrcoef(study.values[[i, j]])[0, 1])


def heatmap(study):
    matrix = np.corrcoef(study.values)
    save(draw_heatmap, matrix)
    return largest(study, lambda rows, columns: matrix[rows, columns])


def network(study):
    edges = pearson(study)
    save(draw_network, edges)
    return edges


def report(study):
    edges = pearson(study)
    page = io.StringIO()
    for drawing in [(draw_forest, study, edges), (draw_scatter, study, edges.iloc[0, :2]),
                    (draw_heatmap, np.corrcoef(study.values)), (draw_network, edges)]:
        save(*drawing, path=page, kind="svg")
    with open("peer.html", "w") as out:
        out.write(page.getvalue() + edges[:50].to_html())
    return edges
