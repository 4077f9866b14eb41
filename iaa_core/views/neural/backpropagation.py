"""One example in a network of two inputs, two hidden units and one output: a diagram and its arithmetic."""

from __future__ import annotations

from collections.abc import Iterable

from iaa_core.arrays import Floats
from iaa_core.formatting import number
from iaa_core.neural.backprop import unpack
from iaa_core.neural.worked_example import WorkedExample
from iaa_core.views.markup import Html, bold, formula, join, note, table
from iaa_core.views.neural.labelled import Edges, Unit, labelled_network
from iaa_core.views.neural.worked import bracketed, indexed, products, short

# In the order of θ.
_WEIGHTS = ("x₁ → h₁", "x₂ → h₁", "x₁ → h₂", "x₂ → h₂", "bias of h₁", "bias of h₂", "h₁ → ŷ", "h₂ → ŷ", "bias of ŷ")
_FORMULAS = ("δ₁·x₁", "δ₁·x₂", "δ₂·x₁", "δ₂·x₂", "δ₁", "δ₂", "δ·h₁", "δ·h₂", "δ")
_DIGITS = 4


def network_diagram(example: WorkedExample, *, backward: bool = False) -> Html:
    """Going forward, units show outputs and edges weights. Going backward, units show δ and edges ∂E/∂w."""
    layers = example.layers
    written = unpack(example.gradient, example.sizes) if backward else layers
    columns = [[Unit(short(x), name) for name, x in zip(indexed("x", 2), example.x.tolist(), strict=True)]]
    names = (indexed("δ", 2), ["δ"]) if backward else (indexed("h", 2), ["ŷ"])
    for titles, values, layer in zip(names, example.deltas if backward else example.outputs, layers, strict=True):
        biases = ["" if backward else f"bias {short(b)}" for b in layer.b.ravel().tolist()]
        units = zip(values, titles, biases, strict=True)
        columns.append([Unit(number(value, fixed=True), title, bias) for value, title, bias in units])
    edges = [
        Edges(layer.W, [number(w, _DIGITS, fixed=True) if backward else short(w) for w in numbers.W.ravel().tolist()])
        for layer, numbers in zip(layers, written, strict=True)
    ]
    key = "Units show δ = ∂E/∂z and edges ∂E/∂w." if backward else "Units show their outputs and edges their weights."
    return join(labelled_network(columns, edges, 330, key), note(key, " A dashed edge has a negative weight."))


def forward_arithmetic(example: WorkedExample) -> Html:
    hidden, last = example.layers
    output = float(example.outputs[1][0])
    lines = [note("Each unit adds up its weighted inputs and its bias, then applies σ(z) = 1 / (1 + e⁻ᶻ).")]
    for j, (z, h) in enumerate(zip(indexed("z", 2), indexed("h", 2), strict=True)):
        lines += _unit(z, h, hidden.W[j], example.x, hidden.b[j, 0], example.sums[0][j], example.outputs[0][j])
    lines += _unit("z", "ŷ", last.W[0], example.outputs[0], last.b[0, 0], example.sums[1][0], output)
    return join(*lines, _line(f"E = ½(ŷ − y)² = ½({_n(output)} − {_n(example.target)})²", example.error))


def backward_arithmetic(example: WorkedExample) -> Html:
    output, delta = _n(example.outputs[1][0]), float(example.deltas[1][0])
    lines = [
        note(
            "A unit's δ says how much E depends on its sum z. "
            "At the output, δ = (ŷ − y)·ŷ·(1 − ŷ), because σ′ = σ·(1 − σ)."
        ),
        _line(f"δ = ({output} − {_n(example.target)})·{output}·(1 − {output})", delta),
        note("A hidden unit gets δ back through its weight w to the output: δⱼ = δ·w·hⱼ·(1 − hⱼ)."),
    ]
    weights = example.layers[1].W[0]
    for name, w, h, own_delta in zip(indexed("δ", 2), weights, example.outputs[0], example.deltas[0], strict=True):
        lines.append(_line(f"{name} = {_products([delta], [w])}·{_n(h)}·(1 − {_n(h)})", own_delta))
    return join(
        *lines,
        note("A weight's gradient ∂E/∂w is the δ at its end times the value at its start. For example:"),
        _line(
            f"{_WEIGHTS[0]}: {_FORMULAS[0]} = {_products(example.deltas[0][:1], example.x[:1])}", example.gradient[0]
        ),
        _line(f"{_WEIGHTS[6]}: {_FORMULAS[6]} = {_products([delta], example.outputs[0][:1])}", example.gradient[6]),
    )


def gradient_table(example: WorkedExample) -> Html:
    rows = zip(_WEIGHTS, _FORMULAS, map(_n, example.gradient), map(_n, example.measured_gradient()), strict=True)
    check = note("The last column uses no calculus: it changes that weight a little and measures the change in E.")
    return join(table(["Weight", "Formula", "∂E/∂w", "Measured"], rows), check)


def step_table(example: WorkedExample, rate: float) -> Html:
    rows = zip(_WEIGHTS, example.theta, example.gradient, example.stepped(rate).theta, strict=True)
    return table(
        ["Weight", "w − η·∂E/∂w", "New w"],
        [(name, f"{_n(old)} − {_n(rate)}·{_factor(slope)}", _n(new)) for name, old, slope, new in rows],
    )


def _unit(z: str, name: str, weights: Floats, inputs: Floats, bias: float, total: float, output: float) -> list[Html]:
    return [
        _line(f"{z} = {_products(weights, inputs)} + {_factor(bias)}", total),
        _line(f"{name} = σ({_n(total)})", output),
    ]


def _line(working: str, result: float) -> Html:
    return formula(working, " = ", bold(_n(result)))


def _n(value: float) -> str:
    return number(value, _DIGITS, fixed=True).rstrip("0").rstrip(".") if abs(value) >= 1e-3 else short(float(value), 2)


def _factor(value: float) -> str:
    return bracketed(_n(value))


def _products(left: Iterable[float], right: Iterable[float]) -> str:
    return products(map(_n, left), map(_n, right))
