"""Each solver works as a student would, from the text of the question, and with none of the project's maths.

It returns an answer for each part: a number, or a set of options. With `slip`, it makes the mistake of that name.
Every intermediate result passes through `r`, which may round it.
"""

import math
import re
from fractions import Fraction
from html import unescape

NUMBER = r"-?\d+(?:\.\d+)?"
LOGS = {"ln": math.log, "log10": math.log10, "log2": math.log2}


def exact(value):
    return value


def plain(html):
    return " ".join(unescape(re.sub("<.*?>", " ", html)).replace("−", "-").split())


def numbers(text):
    return [float(n) for n in re.findall(NUMBER, text)]


def read(problem):
    """The words of a question, without its picture, and the rows of its table."""
    html = re.sub("<svg.*</svg>", "", problem.question())
    rows = [list(map(plain, re.findall("<td>(.*?)</td>", row))) for row in re.findall("<tr>(<td>.*?)</tr>", html)]
    return plain(re.sub("<table.*</table>", "", html)), rows


def after(words, text):
    return float(re.search(rf"{words} ({NUMBER})", text)[1])


def entropy(counts, slip, r):
    shares = [r(n / sum(counts)) for n in counts if n]
    return r(-sum(r(p * r(LOGS.get(slip, math.log2)(p))) for p in shares))


def gini(counts, slip, r):
    squares = sum(r(r(n / sum(counts)) ** 2) for n in counts)
    return squares if slip == "squares" else 1 - squares


def gain(branches, impurity, slip, r):
    node = [sum(counts) for counts in zip(*branches, strict=True)]
    shares = [1 / len(branches) if slip == "unweighted" else sum(branch) / sum(node) for branch in branches]
    left = sum(r(r(share) * impurity(branch, slip, r)) for share, branch in zip(shares, branches, strict=True))
    return left if slip == "impurity left" else impurity(node, slip, r) - left


def posterior(likelihoods, sizes, slip, r):
    """Of the class yes. Both arguments have the keys "no" and "yes"."""
    priors = {c: 1 if slip == "no priors" else r(n / sum(sizes.values())) for c, n in sizes.items()}
    products = {c: r(priors[c] * likelihoods[c]) for c in sizes}
    return products["no" if slip == "other class" else "yes"] / (1 if slip == "numerator" else sum(products.values()))


def sigmoid(z, slip, r):
    return z if slip == "no sigmoid" else r(1 / (1 + r(math.exp(z if slip == "exponent" else -z))))


def solve_gain_ratio(problem, slip="", r=exact):
    text, rows = read(problem)
    tests = {}
    for branch, yes, no in rows:
        tests.setdefault(branch.split(" = ")[0], []).append((int(yes), int(no)))
    wide, narrow = re.search(r"gain ratio of (\w+)", text)[1], re.search(r"information gain of (\w+) is", text)[1]
    gains = {wide: gain(tests[wide], entropy, slip, r), narrow: after(f"{narrow} is", text)}
    assert abs(gains[narrow] - gain(tests[narrow], entropy, "", exact)) < 5.1e-4
    information = {name: entropy([sum(branch) for branch in tests[name]], slip, r) for name in tests}
    if slip == "classes":
        information[wide] = entropy([sum(counts) for counts in zip(*tests[wide], strict=True)], slip, r)
    information[wide] = {
        "equal branches": entropy([1] * len(tests[wide]), slip, r),
        "branches": len(tests[wide]),
    }.get(slip, information[wide])
    ratios = {name: gains[name] / (1 if slip == "gain" else information[name]) for name in tests}
    ratio = information[wide] / gains[wide] if slip == "upside down" else ratios[wide]
    return [gains[wide], information[wide], ratio, {max(ratios, key=ratios.get)}]


def solve_threshold(problem, slip="", r=exact):
    text, rows = read(problem)
    rows, impurity = (
        sorted((int(value), label) for value, label in rows),
        gini if "Gini" in text and slip != "entropy" else entropy,
    )

    def counts(rows):
        return [sum(label == c for _, label in rows) for c in ("no", "yes")]

    def gain_at(gap, slip):
        return gain([counts(rows[:gap]), counts(rows[gap:])], impurity, slip, r)

    changes = [gap for gap in range(1, len(rows)) if rows[gap - 1][1] != rows[gap][1]]
    if slip == "chosen unweighted":
        gap = max(changes, key=lambda gap: gain_at(gap, "unweighted"))
    elif slip == "second best":
        gap = sorted(changes, key=lambda gap: gain_at(gap, ""))[-2]
    else:
        gap = max(range(1, len(rows)), key=lambda gap: gain_at(gap, ""))
    low, high = rows[gap - 1][0], rows[gap][0]
    t = {"value below": low, "value above": high}.get(slip, (low + high) / 2)
    return [impurity(counts(rows), slip, r), t, gain_at(gap, slip)]


def solve_pruning(problem, slip="", r=exact):
    """A tree is a list of leaves. Each leaf is the list of the first tree's leaves that it has replaced."""
    _, rows = read(problem)
    training, held_out = ([numbers(row[column]) for row in rows] for column in (1, 2))
    choosing = held_out if slip == "held-out classes" else training
    counted = training if slip in ("training errors", "pruned on training") else held_out

    def errors(tree, counted=counted):
        total = 0
        for leaf in tree:
            says_yes = sum(choosing[i][1] - choosing[i][0] for i in leaf) > 0
            total += sum(counted[i][0 if says_yes else 1] for i in leaf)
        return total

    full, root = [[0], [1], [2], [3]], [[0, 1, 2, 3]]
    judged = held_out if slip == "training errors" else counted
    below = {"B": [0, 1], "C": [2, 3], "A": root[0]}
    tree, tests = full, ["A", "B", "C"]
    for test in "ABC" if slip == "top down" else "BCA":
        cut = [leaf for leaf in tree if leaf[0] not in below[test]] + [below[test]]
        if tests and errors(cut, judged) + (slip == "ties stay") <= errors(tree, judged):
            tree, tests = cut, [] if test == "A" else [other for other in tests if other != test]
    remaining = {0: "No test", 1: "Only A", 2: " and ".join(tests), 3: "A, B and C"}[len(tests)]
    return [errors(full), errors([below["B"]]), {remaining}, errors(tree)]


def solve_gaussian(problem, slip="", r=exact):
    text, rows = read(problem)
    x, values = after(r"record has \w+ =", text), {label: numbers(cell) for label, cell in rows}
    variances, densities = {}, {}
    for label, own in values.items():
        mean, divisor = r(sum(own) / len(own)), {"n": len(own), "not divided": 1}.get(slip, len(own) - 1)
        variances[label] = variance = r(sum(r((value - mean) ** 2) for value in own) / divisor)
        spread = variance if slip == "variance in front" else r(math.sqrt(variance))
        front = 1 if slip == "no front" else r(1 / r(spread * r(math.sqrt(2 * math.pi))))
        densities[label] = r(front * r(math.exp(-r((x - mean) ** 2 / ((1 if slip == "no 2" else 2) * variance)))))
    sizes = {label: len(own) for label, own in values.items()}
    return [variances["yes"] ** (0.5 if slip == "sd" else 1), densities["yes"], posterior(densities, sizes, slip, r)]


def solve_m_estimate(problem, slip="", r=exact):
    text, rows = read(problem)
    m, record = after("with m =", text), re.search(r"record \w+ = (\w+), \w+ = (\w+)", text).groups()
    sizes = {c: sum(row[-1] == c for row in rows) for c in ("no", "yes")}

    def likelihood(j, c):
        count, v = sum(row[j] == record[j] and row[-1] == c for row in rows), len({row[j] for row in rows})
        p = r({"class prior": sizes[c] / len(rows), "classes": 1 / len(sizes)}.get(slip, 1 / v))
        top, bottom = {"raw": (0, 0), "laplace": (1, v), "only p": (p, m)}.get(slip, (m * p, m))
        return r((count + top) / (sizes[c] + bottom))

    both = {c: r(likelihood(0, c) * likelihood(1, c)) for c in sizes}
    return [likelihood(0, "yes"), likelihood(1, "no"), posterior(both, sizes, slip, r) if any(both.values()) else None]


def read_points(problem):
    """The question's words, and its points as exact fractions."""
    text, rows = read(problem)
    return text, [(Fraction(x), Fraction(y)) for x, y in rows]


def line_cost(points, theta, slip="", r=exact):
    errors, m = [r(theta[0] + r(theta[1] * x)) - y for x, y in points], len(points)
    total = sum({"no square": error, "sizes": abs(error)}.get(slip, r(error**2)) for error in errors)
    return total / {"over m": m, "over 2": 2, "sum": 1}.get(slip, 2 * m)


def solve_least_squares(problem, slip="", r=exact):
    """From the plain sums of the normal equations, where the worked solution subtracts the means."""
    text, points = read_points(problem)
    m, new_x, ((x1, y1), *_, (x2, y2)) = len(points), int(after("prediction for x =", text)), points
    sx, sy, sxx, sxy, syy = map(sum, zip(*((x, y, x * x, x * y, y * y) for x, y in points), strict=True))
    xx, xy, yy = sxx - r(sx * sx / m), sxy - r(sx * sy / m), syy - r(sy * sy / m)
    w, x_mean, y_mean = r(xy / xx), r(sx / m), r(sy / m)
    b = y_mean - r(w * x_mean)
    slopes = {"numerator": xy, "upside down": xx / xy, "over y": xy / yy, "no means": sxy / sxx}
    slopes["two points"] = (y2 - y1) / (x2 - x1)
    intercepts = {"mean": y_mean, "added": y_mean + w * x_mean, "swapped": x_mean - w * y_mean}
    prediction = {"no constant": w * new_x, "swapped": w + b * new_x}.get(slip, b + r(w * new_x))
    return [*map(float, (slopes.get(slip, w), intercepts.get(slip, b), prediction, line_cost(points, (b, w), slip, r)))]


def solve_descent_step(problem, slip="", r=exact):
    """Each answer makes the slip on its own, from earlier answers that are right."""
    text, points = read_points(problem)
    b, w, rate = (Fraction(str(after(f"{name} =", text))) for name in ("θ₀", "θ₁", "α"))

    def gradient(b, w):
        if r is exact:  # a central difference is exact for a parabola
            ends = [((b + 1, w), (b - 1, w)), ((b, w + 1), (b, w - 1))]
            return [(line_cost(points, up) - line_cost(points, down)) / 2 for up, down in ends]
        return [r(sum(r((r(b + w * x) - y) * x**power) for x, y in points) / len(points)) for power in (0, 1)]

    g0, g1 = gradient(b, w)
    new = b - r(rate * g0), w - r(rate * g1)
    scale = {"sign": -1, "sum": len(points), "over 2m": 0.5}.get(slip, 1)
    derivatives = (g1, g0) if slip == "other" else (scale * g0, scale * g1)
    stepped = {
        "sign": (b + rate * g0, w + rate * g1),
        "no rate": (b - g0, w - g1),
        "in turn": (b - rate * gradient(b, new[1])[0], w - rate * gradient(new[0], w)[1]),
    }.get(slip, new)
    before, later = (line_cost(points, theta, slip, r) for theta in ((b, w), (b, w) if slip == "old line" else new))
    return [*map(float, (before, *derivatives, *stepped, later))]


def solve_logistic(problem, slip="", r=exact):
    text, rows = read(problem)
    b, w1, w2 = (after(f"{name} =", text) for name in ("θ₀", "θ₁", "θ₂"))
    penalty, m, outputs, costs = after("λ =", text), len(rows), [], []
    for x1, x2, y in (map(float, row[1:]) for row in rows):
        z = w1 * x1 + w2 * x2 + (0 if slip == "no constant" else b)
        outputs.append(sigmoid(z, slip, r))
        h = sigmoid(z, "", r)
        log = r(LOGS.get(slip, math.log)(h if (y == 1) != (slip == "other class") else 1 - h))
        costs.append(log if slip == "no minus" else -log)
    squares = w1**2 + w2**2 + (b**2 if slip == "penalised constant" else 0)
    weights = 0 if slip == "no penalty" else r(r(penalty / {"over 2": 2, "over m": m}.get(slip, 2 * m)) * squares)
    return [outputs[0], costs[1], r(sum(costs) / (1 if slip == "sum" else m)) + weights]


def solve_hinge(problem, slip="", r=exact):
    text, rows = read(problem)
    (w1, w2), b, C = numbers(re.search(r"w = \((.*?)\)", text)[1]), after("b =", text), after("C =", text)
    losses = {}
    for name, *cells in rows:
        x1, x2, y = map(float, cells)
        margin = round((1 if slip == "no y" else y) * (w1 * x1 + w2 * x2 + (0 if slip == "no constant" else b)), 9)
        losses[name] = {
            "negative losses": 1 - margin,
            "only misclassified": (1 - margin) * (margin < 0),
            "no 1": max(0, -margin),
        }.get(slip, max(0, 1 - margin))
    total, squares = sum(losses.values()), w1**2 + w2**2 + (b**2 if slip == "penalised constant" else 0)
    weights = {"no penalty": 0, "no half": squares, "no square": math.sqrt(squares) / 2}.get(slip, r(squares / 2))
    errors = {"no C": total, "mean": C * total / len(rows)}.get(slip, C * total)
    return [{name for name, loss in losses.items() if loss}, total, errors + weights]


def read_network(problem):
    """The question's words, each unit's two weights and its bias, the inputs and the target."""
    text, rows = read(problem)
    units = [numbers(f"{weights} {bias}") for _, weights, bias in rows]
    return text, units, (after("x₁ =", text), after("x₂ =", text)), after("target y =", text)


def output_of(unit, inputs, slip="", r=exact):
    bias = {"no constant": 0, "threshold": -unit[2]}.get(slip, unit[2])
    return sigmoid(r(unit[0] * inputs[0]) + r(unit[1] * inputs[1]) + bias, slip, r)


def solve_forward(problem, slip="", r=exact):
    """Each unit makes the slip on its own, from inputs that are right."""
    _, (*hidden, last), x, y = read_network(problem)
    h = [output_of(unit, x, "no sigmoid" if slip == "hidden sums" else "", r) for unit in hidden]
    output = output_of(last, h, slip, r)
    error = r(abs(output - y) ** (1 if slip == "no square" else 2)) / (1 if slip == "no half" else 2)
    return [*(output_of(unit, x, slip, r) for unit in hidden), output, error]


def solve_backpropagation(problem, slip="", r=exact):
    """By finite differences. A unit's δ is the slope of the error along its bias."""
    if slip or r is not exact:
        return by_the_chain_rule(problem, slip, r)
    text, units, x, y = read_network(problem)

    def slope(unit, position):
        errors = []
        for nudge in (1e-5, -1e-5):
            moved = [list(each) for each in units]
            moved[unit][position] += nudge
            errors.append((output_of(moved[2], [output_of(each, x) for each in moved[:2]]) - y) ** 2 / 2)
        return (errors[0] - errors[1]) / 2e-5

    rate = after("η =", text)
    return [slope(2, 2), slope(0, 2), units[2][0] - rate * slope(2, 0), units[0][0] - rate * slope(0, 0)]


def by_the_chain_rule(problem, slip, r):
    text, units, x, y = read_network(problem)
    hidden = [output_of(unit, x) for unit in units[:2]]
    outputs, given = [*hidden, output_of(units[2], hidden)], [after(f"{name} =", text) for name in ("h₁", "h₂", "ŷ")]
    assert all(abs(a - b) < 5.1e-4 for a, b in zip(outputs, given, strict=True))
    (h, _, output), rate = outputs if r is exact else given, 1 if slip == "no rate" else after("η =", text)
    miss = y - output if slip == "sign" else output - y
    delta = r(miss * (1 if slip == "no output slope" else r(output * (1 - output))))
    back = r(delta * (1 if slip == "no weight" else units[2][0]))
    hidden_delta = r(back * (1 if slip == "no hidden slope" else r(h * (1 - h))))
    steps = ((units[2][0], delta, h), (units[0][0], hidden_delta, x[0]))
    return [delta, hidden_delta, *(w - rate * r(d * (1 if slip == "no input" else a)) for w, d, a in steps)]


def solve_cross_validation(problem, slip="", r=exact):
    text, rows = read(problem)
    n, k = after("cross-validation on", text), len(rows[0]) - 1
    size = {"all rows": n, "counts": 1}.get(slip, n / k)
    scores = {name: [r(int(e) / size if slip == "error" else 1 - int(e) / size) for e in row] for name, *row in rows}
    means = {name: r(sum(own) / k) for name, own in scores.items()}
    squares = sum(r((score - means["Model A"]) ** 2) for score in scores["Model A"])
    variance = r(squares / {"n": k, "not divided": 1}.get(slip, k - 1))
    if slip == "training":
        means = {name: int(share) / 100 for name, share in zip(means, re.findall(r"(\d+)%", text), strict=True)}
    trained_on = {"held out": n / k, "all rows": n}.get(slip, n - n / k)
    return [trained_on, means["Model A"], variance ** (1 if slip == "variance" else 0.5), {max(means, key=means.get)}]


SOLVERS = {
    "gain-ratio": solve_gain_ratio,
    "threshold": solve_threshold,
    "pruning": solve_pruning,
    "gaussian": solve_gaussian,
    "m-estimate": solve_m_estimate,
    "least-squares": solve_least_squares,
    "descent-step": solve_descent_step,
    "logistic": solve_logistic,
    "hinge": solve_hinge,
    "forward": solve_forward,
    "backpropagation": solve_backpropagation,
    "cross-validation": solve_cross_validation,
}

FROZEN = {
    "gain-ratio": "07b560ae03",
    "threshold": "74339543f7",
    "pruning": "4d8cd96ce3",
    "gaussian": "de7bb3ce22",
    "m-estimate": "aee7b86e26",
    "least-squares": "76594b8e73",
    "descent-step": "0598402a23",
    "logistic": "c334db0411",
    "hinge": "24ac005bc8",
    "forward": "5873aa3189",
    "backpropagation": "d6ec589877",
    "cross-validation": "9f19615fc0",
}
